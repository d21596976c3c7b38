"""The board that answers a request: in the whole page, or as the fragment that htmx swaps in."""

import json
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse

from ..display import news, preferences, teaching, words
from ..display.layout import choices, lay_out
from ..display.marks import NO_MARKS, marks_of
from ..display.news import News
from ..display.notice import Notice
from ..game.events import Event, Quiet
from ..game.game import Game
from ..game.standing import Standing
from ..game.tips import Topic
from ..htmx import HtmxRequest
from ..rules.variants import MOST_COLUMNS, VARIANTS
from ..solver import Level
from ..storage import tickets
from ..storage.seat import Seat
from ..storage.ways_back import WaysBack
from . import former_pages
from .wins import win_context


def relay_notice(request: HtmxRequest, seat: Seat, game: Game, event: Event) -> Notice:
    """Under the lock. A plain form's POST leaves its news in the session, and a GET takes it."""
    told = News(seat.take_mishap() or event)
    notice = told.notice(game)
    if request.method != "POST":
        left = news.restored(seat.take_notice(), game)
        notice = left if left and isinstance(told.event, Quiet) else notice
    is_waiting = "notice" in seat.session  # from the first half of a double click
    if not (notice.text or notice.chooser or is_waiting or "review" in request.POST):
        topic = seat.tutor.take_topic(game.position)
        if topic and not (topic is Topic.MARKS and "mark-movable" in preferences.chosen(request)):
            told = replace(told, lesson=topic)
            notice = teaching.taught(topic, notice, game.position)
    if request.method == "POST" and not request.htmx and notice != Notice():
        seat.leave_notice(told.stored_for(game))  # and a silent repeat keeps the first one's
    return notice


def answer(request: HtmxRequest, seat: Seat, game: Game, notice: Notice) -> HttpResponse:
    """After the lock is let go. It only reads."""
    if request.method == "POST" and not request.htmx:
        path = reverse("won", args=[game.key]) if game.is_won else reverse("table")
        return redirect(f"{path}#sheet" if notice.typed else path)

    is_same_game = request.POST.get("state", "").startswith(game.key)
    if not request.htmx:
        template = "table/page.html"
    elif is_same_game and not (notice.typed or "deals" in request.POST):
        template = "table/board.html"
    else:
        template = "table/with_menu.html"
    # A page knows the moves that it has just sent, so its answer need not grow with the game.
    lists_moves = not (template == "table/board.html" and notice.is_as_asked)
    standing, ways_back = seat.standing(game), WaysBack(seat, game)
    context = board_context(request, game, notice, standing, lists_moves=lists_moves)
    context["ways_back"] = ways_back
    if not game.is_started:
        context["ticket"] = tickets.issue(game, seat.records.account_id)
    if game.is_won:
        context |= win_context(request, seat.records, game)
    return render(request, template, context)


def board_context(
    request: HtmxRequest, game: Game, notice: Notice, standing: Standing, *, lists_moves: bool
) -> dict[str, Any]:
    """For `table/board.html`, and the menu and sheet around it."""
    position, saved = game.position, _saved(game, lists_moves=lists_moves)
    layout = lay_out(position, marks_of(position, notice) if notice.text else NO_MARKS)
    return {
        "game": game,
        "layout": layout,
        "notice": notice,
        "has_note": bool(notice.text) and not (game.is_won or layout.is_stuck),
        "seconds": game.clock.elapsed // 1000,
        "tally": standing.tally,
        "daily": standing.daily,
        "own_game": standing.own_game,
        "lesson": standing.tip and teaching.lesson(standing.tip, game.variant),
        "choices": choices(position, notice.chooser) if notice.chooser else [],
        "only_column": notice.chooser[0] + 1 if len(notice.chooser) == 1 else None,
        "deal_label": words.DEAL_BUTTON["deal" if position.can_deal else "dealt"],
        "deals": standing.deals,
        "sheet": {"variant": game.variant.key} | notice.typed,
        "variants": VARIANTS.values(),
        "levels": [*Level],
        # A posted token has just been checked. Drawing a new one would also resend its cookie.
        "csrf_token": request.POST.get("csrfmiddlewaretoken") or get_token(request),
        "saved": saved,
        "foresight": former_pages.outlook(game) if "intent" in request.POST else "",
    }


def _saved(game: Game, *, lists_moves: bool) -> str:
    """What the board's other attributes do not say of the `Game` in the script's types.d.ts."""
    saved: dict[str, object] = {
        "revision": game.board_revision,
        "cursor": game.cursor,
        "isRunning": game.clock.is_running,
        "earlier": game.clock.total - game.clock.elapsed,
        "kind": game.win_kind,
    }
    if lists_moves:
        # Not in notation, since the redo line can name a card that is face down again.
        moves = [card * MOST_COLUMNS + column for card, column in game.moves]
        saved |= {"moves": moves, "intent": game.intent}
    return json.dumps(saved, separators=(",", ":"))
