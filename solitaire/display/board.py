"""Answers that show the table: the whole page, or the fragment that htmx swaps in."""

from html import escape
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from ..game.game import Game
from ..game.tips import Tip
from ..rules.variants import VARIANTS
from ..solver import Level
from . import foresight, links, overlays, teaching, words
from .fragments import fragment
from .presenter import Layout
from .scene import Scene


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def show(request: HttpRequest, scene: Scene) -> HttpResponse:
    game, site = scene.game, links.site_address(request)
    layout = Layout(game.position, scene.notice)
    context = {
        "scene": scene,
        "game": game,
        "notice": scene.notice,
        "site": site,
        "fields": _hidden_inputs(request, scene),
        "link": site + links.deal_path(game),
        "line": words.share_line(game),
        "off": _commands_that_cannot_act(game, layout),
        **overlays.context(scene, layout),
    }
    board = _board(scene, layout, context)
    if is_htmx(request) and request.POST.get("state", "").startswith(game.key):
        response = HttpResponse(board)
    else:
        template = "table/other_game.html" if is_htmx(request) else "table/page.html"
        around = {"variants": VARIANTS.values(), "levels": [*Level], "phrases": foresight.phrases()}
        response = render(request, template, context | around | {"board": SafeString(board)})
    if scene.notice.steps:
        response["Scorpion-Steps"] = scene.notice.steps
    return response


def _hidden_inputs(request: HttpRequest, scene: Scene) -> SafeString:
    values = {
        # A posted token has just been checked. Drawing a new one would also resend its cookie.
        "csrfmiddlewaretoken": request.POST.get("csrfmiddlewaretoken") or get_token(request),
        "state": scene.game.state,
        "ticket": scene.ticket,
    }
    return SafeString(
        "".join(
            f'<input type="hidden" name="{name}" value="{escape(value)}">'
            for name, value in values.items()
            if value
        )
    )


def _board(scene: Scene, layout: Layout, context: dict[str, Any]) -> str:
    """`format` escapes nothing, so all text that a request can reach is escaped here."""
    game, notice, variant = scene.game, scene.notice, scene.game.variant
    note, dialog = context.get("note"), context.get("dialog")
    modes = {
        "teaching": scene.tip,
        "racing": game.rival,
        "numbered": context.get("is_numbered"),
        "asking": note and context["is_lasting"],
    }
    more_data = {
        "level": game.level,
        "day": game.day,
        "hint": notice.hint,
        "verdict": notice.verdict,
        "blame": notice.blame,
        "blamed": notice.blamed,
    }
    return fragment("table/board.html").format(
        modes=" ".join([mode for mode, is_on in modes.items() if is_on]),
        variant=variant.key,
        seed=game.seed,
        column_count=variant.columns,
        runs=len(game.position.runs),
        key=game.key,
        outcome=notice.outcome,
        spoken=escape(notice.spoken or notice.text),
        off=context["off"],
        foresight=escape(foresight.outlook(game)),
        more_data="".join(
            [f' data-{name}="{value}"' for name, value in more_data.items() if value]
        ),
        fields=context["fields"],
        controls=fragment(
            "table/controls.html",
            can_undo=game.can_undo,
            can_redo=game.can_redo,
            is_won=game.is_won,
            is_dealt=not variant.has_open_reserve,
            can_deal=game.position.can_deal,
        ),
        caption=fragment(
            "table/caption.html",
            link=context["link"],
            line=context["line"],
            name=variant.name,
            day=game.day,
            seed=game.seed,
            origin=game.origin,
            level=game.level,
        ),
        moves=game.cursor,
        elapsed=game.clock.elapsed,
        running=" data-running" * game.clock.is_running,
        time=words.duration(game.clock.elapsed // 1000),
        tally=fragment("table/tally.html", tally=scene.tally, rival=game.rival),
        note=render_to_string("table/note.html", context) if note else "",
        reserve=layout.reserve(can_finish=scene.can_finish),
        today=fragment("table/today.html", variant=variant) if scene.offers_daily else "",
        foundations=layout.foundations(),
        kings=" kings" * variant.kings_only,
        columns=layout.columns(),
        tip=_tip(scene),
        dialog=render_to_string(dialog, context) if dialog else "",
    )


def _commands_that_cannot_act(game: Game, layout: Layout) -> str:
    """Of those in the menu, which an answer does not redraw."""
    is_off = {
        "restart": not game.can_undo,
        "check": game.is_won,
        "choose": not layout.has_moves,
    }
    return " ".join(command for command, off in is_off.items() if off)


def _tip(scene: Scene) -> str:
    if scene.tip is None:
        return ""
    return fragment(
        "table/tip.html",
        lesson=teaching.lesson(scene.tip, scene.game.variant),
        number=list(Tip).index(scene.tip) + 1,
        count=len(Tip),
    )
