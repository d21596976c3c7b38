import deflate
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Packs the answer to an action with libdeflate, in less than half of zlib's time.

    Pages keep Django's random padding against BREACH. Another site cannot get a board by POST, as
    it has no CSRF token.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_board = request.method == "POST" and response.status_code == 200
        takes_gzip = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        if not (is_board and takes_gzip and isinstance(response, HttpResponse)):
            return super().process_response(request, response)
        response.content = packed = bytes(deflate.gzip_compress(response.content))
        response["Content-Length"], response["Content-Encoding"] = len(packed), "gzip"
        return response
