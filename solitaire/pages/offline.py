"""The service worker, and what it keeps. None of it is about a player: the browser stores that."""

import hashlib
import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ..display import phrases, preferences
from ..display.problems import problem

PACKAGE = Path(__file__).resolve().parent.parent
HTMX = "django_htmx/htmx-2.min.js"
NOT_KEPT = ("replay", "worker")


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """The browser installs it afresh when this text changes: with a release, or a setting."""
    kept = {
        "version": ".".join([_release(), *preferences.context(request)["preferences"]]),
        "pages": {reverse("table"): reverse("bare-table"), reverse("rules"): reverse("rules")},
        "elsewhere": reverse("offline"),
        "files": [reverse("phrases", args=[phrases.version()]), *map(static, _files())],
    }
    code = json.dumps(static("solitaire/js/worker.js"))
    return HttpResponse(f"self.kept={json.dumps(kept)};importScripts({code})", "text/javascript")


@require_safe
def bare_table(request: HttpRequest) -> HttpResponse:
    """The table with no game on it, for the script to fill from the browser's storage."""
    return render(request, "table/bare.html")


@require_safe
def elsewhere(request: HttpRequest) -> HttpResponse:
    text = "This page needs a connection. Your game does not, and is as you left it."
    return problem(request, 200, "No connection", text)


@require_safe
@cache_control(max_age=settings.SESSION_COOKIE_AGE, immutable=True)
def phrases_script(request: HttpRequest, version: str) -> HttpResponse:
    return HttpResponse(phrases.script(), "text/javascript; charset=utf-8")


@cache
def _files() -> list[str]:
    """A build leaves out the parts that it has joined."""
    folder = PACKAGE / "static"
    sources = [path.relative_to(folder) for path in sorted(folder.rglob("*"))]
    names = [
        path.as_posix()
        for path in sources
        if path.suffix in (".js", ".css", ".svg") and path.stem not in NOT_KEPT
    ]
    built = getattr(staticfiles_storage, "hashed_files", names)
    return [HTMX, *(name for name in names if name in built)]


@cache
def _release() -> str:
    digest = hashlib.sha256()
    for folder in (PACKAGE, *map(Path, engines["django"].template_dirs)):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
