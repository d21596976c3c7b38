"""Error pages. None of them touches the database, which may be what failed."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import get_script_prefix, is_valid_path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..display.error_pages import no_cookies, problem
from ..display.links import unpunctuated
from ..htmx import HtmxRequest


def bad_request(request: HtmxRequest, exception: Exception) -> HttpResponse:
    text = _("The request was malformed, or was sent to a host name that this server doesn’t use.")
    return problem(request, 400, _("That request can’t be read"), text)


def forbidden(request: HtmxRequest, exception: Exception | None = None) -> HttpResponse:
    text = _("That request did not come from a current page of this site, so nothing was changed.")
    return problem(request, 403, _("Nothing was changed"), text)


def csrf_failure(request: HtmxRequest, reason: str = "") -> HttpResponse:
    """Sets no cookie: a forged request arrives without the player's, and must not replace them."""
    is_stale = "csrfmiddlewaretoken" in request.POST and reason.startswith("CSRF")
    if is_stale and not request.htmx:
        return redirect("recover")
    return forbidden(request) if request.COOKIES else no_cookies(request)


def not_found(request: HtmxRequest, exception: Exception) -> HttpResponse:
    """Answers 404, or redirects a link that has caught the end of a sentence."""
    path = unpunctuated(request.path_info)
    if path != request.path_info and request.method in ("GET", "HEAD"):
        for meant in (path, f"{path}/"):
            if is_valid_path(meant):
                return redirect(get_script_prefix() + meant[1:])
    text = _("There is nothing at this address. The link may be cut short, or its game deleted.")
    return problem(request, 404, _("No such page"), text)


def wrong_method(request: HtmxRequest, allowed: str) -> HttpResponse:
    text = _("This address only takes {methods}.").format(methods=allowed)
    response = problem(request, 405, _("Nothing to show"), text)
    response["Allow"] = allowed
    return response


def too_large(request: HtmxRequest) -> HttpResponse:
    size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    text = _("A request may hold at most {size} kB.").format(size=size)
    return problem(request, 413, _("That request is too large"), text)


def length_required(request: HtmxRequest) -> HttpResponse:
    text = _("A request must state its Content-Length. A chunked body is not read.")
    return problem(request, 411, _("That request can’t be read"), text)


def too_many(request: HtmxRequest, text: str, wait_seconds: int = 60) -> HttpResponse:
    response = problem(request, 429, _("Please wait a little"), text)
    response["Retry-After"] = wait_seconds
    return response


def locked_out(request: HtmxRequest, *details: object) -> HttpResponse:
    wait = settings.AXES_COOLOFF_TIME.seconds
    text = ngettext(
        "Too many wrong passwords for that name from here. Try again in {count} minute.",
        "Too many wrong passwords for that name from here. Try again in {count} minutes.",
        wait // 60,
    ).format(count=wait // 60)
    return too_many(request, text, wait)


def server_error(request: HtmxRequest) -> HttpResponse:
    text = _("Something went wrong on the server. Your game is as it was; please try again.")
    return problem(request, 500, _("Something went wrong"), text)


def unavailable(request: HtmxRequest) -> HttpResponse:
    text = _("The server can’t reach its database just now. Your game is safe; please try again.")
    response = problem(request, 503, _("Please try again"), text)
    response["Retry-After"] = 2
    return response


def busy(request: HtmxRequest) -> HttpResponse:
    response = problem(
        request, 503, _("Please try again"), _("The server is busy. Please try again.")
    )
    if request.method == "GET":
        response["Refresh"] = 2
    response["Retry-After"] = 2
    return response
