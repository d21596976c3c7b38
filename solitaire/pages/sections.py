"""Which addresses are the game's own, on a host that it may share."""

from collections.abc import Iterable, Iterator

from django.urls import URLPattern, URLResolver, get_resolver


def sections() -> list[str]:
    """Lists the first part of each of the game's paths. The table's is empty."""
    return sorted({"static", *_first_parts(get_resolver().url_patterns)})


def _first_parts(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[str]:
    for each in patterns:
        if isinstance(each, URLResolver) and not str(each.pattern):
            yield from _first_parts(each.url_patterns)
        else:
            yield str(each.pattern).partition("/")[0]
