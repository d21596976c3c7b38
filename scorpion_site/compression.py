import deflate
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers


class CompressionMiddleware(GZipMiddleware):
    """Packs the answer to an action with libdeflate, in less than half of zlib's time.

    Pages keep Django's random padding against BREACH. Another site cannot get a board by POST, as
    it has no CSRF token, and what any cache may keep holds no secret.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_board = request.method == "POST" and response.status_code == 200
        is_shared = "max-age" in response.get("Cache-Control", "")
        takes_gzip = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        if not ((is_board or is_shared) and takes_gzip and isinstance(response, HttpResponse)):
            return super().process_response(request, response)
        response.content = packed = bytes(deflate.gzip_compress(response.content))
        response["Content-Length"], response["Content-Encoding"] = len(packed), "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response
