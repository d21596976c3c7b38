# From the clone: docker build -f docs/recipes/Dockerfile -t scorpion .
FROM python:3.11-slim
COPY pyproject.toml constraints.txt README.md /src/
COPY scorpion_site /src/scorpion_site
COPY solitaire /src/solitaire
COPY templates /src/templates
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" && rm -r /src
RUN install -d -m 700 -o 10001 -g 10001 /data
ENV SCORPION_DATA_DIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["scorpion", "serve", "--host", "0.0.0.0", "--port", "8000"]
