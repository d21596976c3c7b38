"""`GET /recover/`: where a page with a stale CSRF token comes for a new one."""

from django.conf import settings
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ..display import error_pages
from ..game.events import Mishap
from ..htmx import HtmxRequest
from ..storage.player import locked_player


@require_safe
@ensure_csrf_cookie
def recover(request: HtmxRequest) -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        # This answer sets the cookie, so a second look tells a lost one from a refused one.
        if "again" in request.GET:
            return error_pages.no_cookies(request)
        return redirect(f"{reverse('recover')}?again")
    if request.htmx:
        return HttpResponse(get_token(request), "text/plain")
    with locked_player(request) as player:
        player.news.leave_mishap(player.news.peek_mishap() or Mishap.STALE_PAGE)
    return redirect("table")
