"""The static files that the table needs."""

from functools import cache
from pathlib import Path

from django.contrib.staticfiles.storage import staticfiles_storage

SOURCES = Path(__file__).resolve().parent.parent / "static"
HTMX = "django_htmx/htmx-2.min.js"
_NEVER_OFFLINE = ("puzzle", "replay", "worker")


@cache
def table_modules() -> list[str]:
    """All that `table.js` imports at once. A page names them, to fetch them side by side."""
    return _names("solitaire/js/*.js", but=("table", "pages", "unsent-banner", *_NEVER_OFFLINE))


@cache
def kept_offline() -> list[str]:
    """A build leaves out the stylesheets that others have taken in."""
    names = [name for name in _names("**/*.*", but=_NEVER_OFFLINE) if "/pages/" not in name]
    built = getattr(staticfiles_storage, "hashed_files", names)
    return [HTMX, *(n for n in names if n.endswith((".js", ".css", ".svg")) and n in built)]


def _names(pattern: str, but: tuple[str, ...]) -> list[str]:
    paths = sorted(path for path in SOURCES.glob(pattern) if path.stem not in but)
    return [path.relative_to(SOURCES).as_posix() for path in paths]
