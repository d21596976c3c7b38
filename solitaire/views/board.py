"""Answers that show the table: the whole page, or the fragment that htmx swaps in."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse

from .. import adviser, links, presenter
from ..clock import format_duration
from ..fragments import fragment
from ..game import Game
from ..notice import Notice
from ..rules.position import NO_PLACE
from ..rules.variants import VARIANTS
from ..session import Seat

_path_of = cache(reverse)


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
    context = _board(request, seat, game, notice) | _overlay(request, game, notice)
    if is_htmx(request) and request.POST.get("state", "").startswith(game.key):
        response = render(None, "table/board.html", context)
    else:
        template = "table/other_game.html" if is_htmx(request) else "table/page.html"
        site = links.site_address(request)
        around = {"site": site, "variants": VARIANTS.values(), "no_place": NO_PLACE}
        response = render(request, template, context | around)
    if notice.steps:
        response["Scorpion-Steps"] = notice.steps
    return response


def _board(request: HttpRequest, seat: Seat, game: Game, notice: Notice) -> dict[str, Any]:
    position, has_reserve = game.position, bool(game.position.reserve)
    return {
        "game": game,
        "notice": notice,
        "seat": seat,
        # A posted token has just been checked. Drawing a new one would also resend its cookie.
        "token": request.POST.get("csrfmiddlewaretoken") or get_token(request),
        "state": state_of(game),
        "move_path": _path_of("move"),
        "spoken": notice.spoken or notice.text,
        # As text, which spares the template a look at the locale for each number.
        "seed": str(game.seed),
        "runs": str(len(position.runs)),
        "moves": str(game.cursor),
        "elapsed": str(game.clock.elapsed),
        "time": format_duration(game.clock.elapsed // 1000),
        "controls": fragment(
            "table/controls.html",
            can_undo=game.can_undo,
            can_redo=game.can_redo,
            is_won=game.is_won,
            has_reserve=has_reserve,
        ),
        "reserve": fragment(
            "table/reserve.html",
            has_reserve=has_reserve,
            can_finish=adviser.certain_finish(game) is not None,
        ),
        "caption": fragment(
            "table/caption.html",
            path=links.deal_path(game),
            name=game.variant.name,
            seed=game.seed,
            origin=game.origin,
            is_daily=game.day is not None,
        ),
        "tally": fragment("table/tally.html", tally=seat.tally),
        "foundations": presenter.foundations(position),
        "columns": presenter.table(position, notice),
    }


def _overlay(request: HttpRequest, game: Game, notice: Notice) -> dict[str, Any]:
    if game.is_won:
        link = links.site_address(request) + links.deal_path(game)
        finished = presenter.finished_runs(game.position.runs)
        return {"overlay": "table/won.html", "link": link, "finished": finished}
    if notice.chooser and (choices := presenter.choices(game.position, notice.chooser)):
        only_column = notice.chooser[0] + 1 if len(notice.chooser) == 1 else None
        return {"overlay": "table/chooser.html", "choices": choices, "only_column": only_column}
    if game.position.is_stuck:
        return {"overlay": "table/stuck.html"}
    return {"overlay": "table/note.html" if notice.text else None}
