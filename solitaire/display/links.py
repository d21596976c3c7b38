"""Addresses that players pass on, and how they come back with a sentence's punctuation."""

import re

from django.conf import settings
from django.http import HttpRequest

from ..game.game import Game

_SENTENCE_END = re.compile(r"""[\s.,;:!?…'"’”»«“›*_~)\]}>。、，！？：；）」』】]+""")


def site_address(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def deal_path(game: Game) -> str:
    """After a win it carries the result too, for the friend to compare with."""
    if game.day:
        path = f"/daily/?variant={game.variant.key}&date={game.day}"
    else:
        path = f"/?seed={game.seed}&variant={game.variant.key}"
    return f"{path}&beat={game.replay_key}" if game.is_won else path


def unpunctuated(text: str) -> str:
    """The text without what a sentence may have added to the link that ends with it."""
    ending = _SENTENCE_END.match(text[::-1])
    if ending is None or re.search(r"[(\[{<]", text):  # a bracket opened inside is the text's own
        return text
    return text[: -ending.end()] or text


def parameter(request: HttpRequest, name: str) -> str:
    return unpunctuated(request.GET.get(name, ""))
