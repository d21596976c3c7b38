import logging

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpResponse

from solitaire.background.jobs import BusyError
from solitaire.htmx import HtmxRequest, View
from solitaire.pages import errors
from solitaire.storage.limits import OverLimitError

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)

logger = logging.getLogger(__name__)


def mark_middleware(get_response: View) -> View:
    """Marks every answer as the game's. To the page and its worker, any other is no connection."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        response["Scorpion-Game"] = "1"
        return response

    return middleware


class GuardMiddleware:
    """Adds the headers that every page needs, and turns overload and outages into clear pages."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        response = _body_refusal(request) or self.get_response(request)
        if response.status_code == 405:
            response = errors.wrong_method(request, response["Allow"])
        elif response.status_code == 403:
            _report_unknown_origin(request)
        response.setdefault("Cache-Control", "private, no-store")
        if not (settings.DEBUG and response.status_code in (404, 500)):  # styled inline
            response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        return response

    def process_exception(self, request: HtmxRequest, error: Exception) -> HttpResponse | None:
        # PostgreSQL raises InternalError when it turns read-only, or ends an idle transaction.
        if isinstance(error, OperationalError | InterfaceError | InternalError):
            logger.error("The database is unavailable: %s", " ".join(str(error).split()))
            return errors.unavailable(request)
        if isinstance(error, BusyError):
            return errors.busy(request)
        if isinstance(error, OverLimitError):
            return errors.too_many(request, str(error))
        return None


def _body_refusal(request: HtmxRequest) -> HttpResponse | None:
    if "HTTP_TRANSFER_ENCODING" in request.META:  # Django may read such a body as empty
        return errors.length_required(request)
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and float(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return errors.too_large(request)
    return None


def _report_unknown_origin(request: HtmxRequest) -> None:
    origin = request.headers.get("Origin")
    own_origin = f"{request.scheme}://{request.get_host()}"
    if origin not in (None, "null", settings.PUBLIC_ORIGIN, own_origin):
        logger.warning(
            "A request from %.100r was refused. If that is this site's address, "
            "set SCORPION_PUBLIC_URL to it.",
            origin,
        )
