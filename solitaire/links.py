"""Addresses that players pass on."""

from django.conf import settings
from django.http import HttpRequest

from .game import Game


def site_address(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def deal_path(game: Game) -> str:
    """After a win it carries the result too, for the friend to compare with."""
    path = f"/?seed={game.seed}&variant={game.variant.key}"
    return f"{path}&beat={game.replay_key}" if game.is_won else path
