import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse

from solitaire.storage.gate import BusyError
from solitaire.storage.limits import OverLimitError
from solitaire.views import errors

logger = logging.getLogger(__name__)


class GuardMiddleware:
    """Keeps answers out of shared caches, and turns overload and outages into clear pages."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if _is_too_large(request):
            response = errors.too_large(request)
        elif "HTTP_TRANSFER_ENCODING" in request.META:  # Django would read its body as empty
            response = errors.length_required(request)
        else:
            response = self.get_response(request)
        if response.status_code == 405:
            response = errors.wrong_method(request, response["Allow"])
        response.setdefault("Cache-Control", "private, no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # A read-only PostgreSQL raises InternalError.
        if isinstance(error, OperationalError | InterfaceError | InternalError):
            logger.error("The database is unavailable: %s", " ".join(str(error).split()))
            return errors.unavailable(request)
        if isinstance(error, BusyError):
            return errors.busy(request)
        if isinstance(error, OverLimitError):
            return errors.too_many(request, str(error))
        return None


def _is_too_large(request: HttpRequest) -> bool:
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    except ValueError:
        return False  # Django reads no body then
