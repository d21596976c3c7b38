"""Answers that show the table: the whole page, or the fragment that htmx swaps in."""

import json
from html import escape
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from ..game.game import Game
from ..game.tips import Tip
from ..rules.variants import MOST_COLUMNS, VARIANTS
from ..solver import Level
from . import former_pages, links, overlays, teaching, words
from .fragments import fragment
from .presenter import Layout
from .scene import Scene


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def show(request: HttpRequest, scene: Scene) -> HttpResponse:
    is_same_game = is_htmx(request) and request.POST.get("state", "").startswith(scene.game.key)
    # A page knows the moves that it has just sent, so its answer need not grow with the game.
    context = _context(request, scene, lists_moves=not (is_same_game and scene.is_as_asked))
    if is_same_game:
        return HttpResponse(context["board"])
    template = "table/other_game.html" if is_htmx(request) else "table/page.html"
    around = {
        "variants": VARIANTS.values(),
        "levels": [*Level],
        "off": _commands_that_cannot_act(scene.game),
    }
    return render(request, template, context | around)


def show_spare(request: HttpRequest, scene: Scene) -> HttpResponse:
    return render(request, "table/spare.html", _context(request, scene, lists_moves=True))


def _context(request: HttpRequest, scene: Scene, *, lists_moves: bool) -> dict[str, Any]:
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
        **overlays.context(scene, layout),
    }
    for_script = {
        "saved": _saved(game, lists_moves=lists_moves),
        "foresight": former_pages.outlook(request, game),
    }
    return context | {"board": SafeString(_board(scene, layout, context, for_script))}


def _saved(game: Game, *, lists_moves: bool) -> str:
    """What the board's other attributes do not say of the `Game` in the script's types.d.ts."""
    saved: dict[str, object] = {
        "revision": game.board_revision,
        "cursor": game.cursor,
        "isRunning": game.clock.is_running,
        "earlier": game.clock.total - game.clock.elapsed,
    }
    if lists_moves:
        # Not in notation, since the redo line can name a card that is face down again.
        moves = [card * MOST_COLUMNS + column for card, column in game.moves]
        saved |= {"moves": moves, "intent": game.intent}
    return json.dumps(saved, separators=(",", ":"))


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


def _board(
    scene: Scene, layout: Layout, context: dict[str, Any], for_script: dict[str, str]
) -> str:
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
        **{name: escape(value) for name, value in for_script.items()},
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
        deals=scene.deals,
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
            deal_label=words.DEAL_BUTTON["deal" if game.position.can_deal else "dealt"],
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


def _commands_that_cannot_act(game: Game) -> str:
    """Of those in the menu."""
    is_off = {
        "restart": not game.can_undo,
        "check": game.is_won,
        "choose": not game.position.destinations(),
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
