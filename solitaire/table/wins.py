"""A won game: its level, and its own address."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from ..display.news import News
from ..game.events import Quiet
from ..game.game import Game
from ..htmx import HtmxRequest
from ..solver import grade
from ..storage import current_game
from ..storage.player import locked_player
from .board import prepare_board, render_board


@require_safe
def won(request: HtmxRequest, key: str) -> HttpResponse:
    """Shows a won game, at an address that survives a reload though `/` moves on."""
    if not request.session.keys():
        raise Http404
    with locked_player(request) as player:
        game = current_game.by_key(player, key)
        board = game and game.is_won and prepare_board(request, player, game, News(Quiet()))
    if game is None:
        raise Http404
    return render_board(request, board) if board else redirect("table")


def grade_win(request: HttpRequest, game: Game) -> Game:
    """Gives a random or chosen deal its level, now that a win has proved it winnable.

    Hold no lock. It is quick, and in the pool a win could be answered with a 503.
    """
    if game.level:
        return game
    level = grade(game.variant, game.seed)
    with locked_player(request) as player:
        if stored := current_game.by_key(player, game.key):
            player.table.store(replace(stored, level=level))
    return replace(game, level=level)
