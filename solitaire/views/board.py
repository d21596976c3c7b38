"""Answers that show the table: the whole page, or the fragment that htmx swaps in."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .. import adviser, links, presenter
from ..clock import format_duration
from ..game import Game
from ..notice import Notice
from ..rules.position import NO_PLACE
from ..rules.variants import VARIANTS
from ..session import Seat


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def state_of(game: Game) -> str:
    """Names the game and revision that a board shows. The board sends it back with each action."""
    return f"{game.key}.{game.revision}"


def show(
    request: HttpRequest, seat: Seat, notice: Notice, game: Game | None = None
) -> HttpResponse:
    """Call it after the lock is let go."""
    game = game or seat.game
    template = "table/answer.html" if is_htmx(request) else "table/page.html"
    response = render(request, template, _context(request, seat, game, notice))
    if notice.steps:
        response["Scorpion-Steps"] = notice.steps
    return response


def _context(request: HttpRequest, seat: Seat, game: Game, notice: Notice) -> dict[str, Any]:
    position = game.position
    return {
        "game": game,
        "position": position,
        "notice": notice,
        "seat": seat,
        "state": state_of(game),
        "columns": presenter.columns(position, notice),
        "foundations": presenter.foundations(position),
        "choices": notice.chooser and presenter.choices(position, notice.chooser),
        "time": format_duration(game.clock.elapsed // 1000),
        "is_stuck": position.is_stuck,
        "no_place": NO_PLACE,
        "can_finish": adviser.certain_finish(game) is not None,
        "site": links.site_address(request),
        "deal_path": links.deal_path(game),
        "variants": VARIANTS.values(),
        "is_other_game": not request.POST.get("state", "").startswith(game.key),
    }
