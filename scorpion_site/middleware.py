import logging
from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse

from solitaire.pages import errors
from solitaire.storage.gate import BusyError
from solitaire.storage.limits import OverLimitError

View = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)

logger = logging.getLogger(__name__)


class GuardMiddleware:
    """Adds the headers that every page needs, and turns overload and outages into clear pages."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = (body_refusal(request.META) or self.get_response)(request)
        if response.status_code == 405:
            response = errors.wrong_method(request, response["Allow"])
        elif response.status_code == 403:
            _report_unknown_origin(request)
        response.setdefault("Cache-Control", "private, no-store")
        if not (settings.DEBUG and response.status_code in (404, 500)):  # styled inline
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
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


def body_refusal(environ: Mapping[str, Any]) -> View | None:
    """The page for a request whose body is not to be read."""
    if "HTTP_TRANSFER_ENCODING" in environ:  # Django would read it as empty
        return errors.length_required
    length = str(environ.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and float(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return errors.too_large
    return None


def _report_unknown_origin(request: HttpRequest) -> None:
    origin = request.headers.get("Origin")
    if origin not in (None, settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}"):
        logger.warning(
            "A request from %.100r was refused. If that is this site's address, "
            "set SCORPION_PUBLIC_URL to it.",
            origin,
        )
