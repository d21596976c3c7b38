"""The service worker, and what it keeps. None of it is about a player: the browser stores that."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ..display import assets, preferences, script_data
from ..display.error_pages import problem
from ..htmx import HtmxRequest
from . import rules
from .sections import sections

PACKAGE = Path(__file__).resolve().parent.parent


@require_safe
def worker(request: HtmxRequest) -> HttpResponse:
    """Serves the service worker.

    The browser installs it afresh when this text changes: with a release, or a setting.
    """
    site = [_release(), settings.COOKIE_PREFIX, f"{settings.IS_SIGN_UP_OPEN:d}"]
    unused = preferences.unused_pictures(request)
    files = [name for name in assets.kept_offline() if Path(name).name not in unused]
    kept = {
        "version": ".".join([*site, request.LANGUAGE_CODE, *preferences.chosen(request)]),
        "sections": sections(),
        "download": reverse("download"),
        "home": reverse("table"),
        "pages": {name: reverse(name) for name in ("bare-table", "offline")},
        "rules": rules.paths(),
        "files": [script_data.address(), *map(static, files)],
    }
    code = json.dumps(static("solitaire/js/worker.js"))
    return HttpResponse(
        f"self.kept={json.dumps(kept)};importScripts({code})",
        "text/javascript",
        # Under a path, it also answers for that path without its last slash.
        headers={"Service-Worker-Allowed": reverse("table").rstrip("/") or "/"},
    )


@require_safe
def bare_table(request: HtmxRequest) -> HttpResponse:
    """Serves the table with no game on it, for the script to fill from the browser's storage."""
    return render(request, "table/bare.html")


@require_safe
def elsewhere(request: HtmxRequest) -> HttpResponse:
    text = gettext("This page needs a connection. Your game does not.")
    return problem(request, 200, gettext("No connection"), text, offers_proxy_page=True)


@require_safe
@cache_control(max_age=settings.SESSION_COOKIE_AGE, immutable=True)
def phrases_script(request: HtmxRequest, language: str, version: str) -> HttpResponse:
    """Anyone's cache may keep it, so its address alone decides the language."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        script = script_data.script()
    headers = {"Content-Language": language}
    return HttpResponse(script, "text/javascript; charset=utf-8", headers=headers)


@cache
def _release() -> str:
    digest = hashlib.sha256()
    for folder in (PACKAGE, *map(Path, engines["django"].template_dirs)):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
