"""Answers that show the table: the whole page, or the fragment that htmx swaps in."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse

from ..game.game import Game
from ..game.tips import Tip
from ..rules.variants import VARIANTS
from ..solver import Level
from . import foresight, links, overlays, teaching, words
from .fragments import fragment
from .presenter import Layout
from .scene import Scene

_path_of = cache(reverse)


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def show(request: HttpRequest, scene: Scene) -> HttpResponse:
    layout = Layout(scene.game.position, scene.notice)
    context = _board(request, scene, layout) | overlays.context(scene, layout)
    if is_htmx(request) and request.POST.get("state", "").startswith(scene.game.key):
        response = render(None, "table/board.html", context)
    else:
        template = "table/other_game.html" if is_htmx(request) else "table/page.html"
        response = render(request, template, context | _surroundings(request))
    if scene.notice.steps:
        response["Scorpion-Steps"] = scene.notice.steps
    return response


def _surroundings(request: HttpRequest) -> dict[str, Any]:
    return {
        "site": links.site_address(request),
        "variants": VARIANTS.values(),
        "levels": list(Level),
        "phrases": foresight.phrases(),
    }


def _board(request: HttpRequest, scene: Scene, layout: Layout) -> dict[str, Any]:
    game, notice, position = scene.game, scene.notice, scene.game.position
    link, line = links.site_address(request) + links.deal_path(game), words.share_line(game)
    return {
        "scene": scene,
        "game": game,
        "notice": notice,
        # A posted token has just been checked. Drawing a new one would also resend its cookie.
        "token": request.POST.get("csrfmiddlewaretoken") or get_token(request),
        "move_path": _path_of("move"),
        "link": link,
        "line": line,
        "off": _commands_that_cannot_act(game, layout),
        "foresight": foresight.outlook(game),
        "spoken": notice.spoken or notice.text,
        # As text, which spares the template a look at the locale for each number.
        "runs": str(len(position.runs)),
        "moves": str(game.cursor),
        "elapsed": str(game.clock.elapsed),
        "time": words.duration(game.clock.elapsed // 1000),
        "identity": fragment(
            "table/identity.html",
            variant=game.variant,
            seed=game.seed,
            level=game.level,
            day=game.day,
        ),
        "controls": fragment(
            "table/controls.html",
            can_undo=game.can_undo,
            can_redo=game.can_redo,
            is_won=game.is_won,
            is_dealt=not game.variant.has_open_reserve,
            can_deal=position.can_deal,
        ),
        "caption": fragment(
            "table/caption.html",
            link=link,
            line=line,
            name=game.variant.name,
            day=game.day,
            seed=game.seed,
            origin=game.origin,
            level=game.level,
        ),
        "tally": fragment("table/tally.html", tally=scene.tally, rival=game.rival),
        "reserve": layout.reserve(can_finish=scene.can_finish),
        "today": fragment("table/today.html", variant=game.variant) if scene.offers_daily else "",
        "foundations": layout.foundations(),
        "columns": layout.columns(),
        "tip": _tip(scene),
    }


def _commands_that_cannot_act(game: Game, layout: Layout) -> str:
    """Of those in the menu, which an answer does not redraw."""
    is_off = {
        "restart": not game.can_undo,
        "check": game.is_won,
        "choose": not layout.has_moves,
    }
    return " ".join(command for command, off in is_off.items() if off)


def _tip(scene: Scene) -> str:
    if scene.tip is None or scene.game.is_won:
        return ""
    return fragment(
        "table/tip.html",
        lesson=teaching.lesson(scene.tip, scene.game.variant),
        number=list(Tip).index(scene.tip) + 1,
        count=len(Tip),
    )
