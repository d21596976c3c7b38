"""The board that answers a request: in the whole page, or as the fragment that htmx swaps in."""

import json
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse

from ..display import teaching, words
from ..display.boards import cards_context
from ..display.captions import Caption
from ..display.news import News
from ..display.notice import Notice
from ..game.game import Game
from ..game.standing import Standing
from ..htmx import HtmxRequest
from ..rules.variants import MOST_COLUMNS, VARIANTS
from ..solver import Level
from ..storage import tickets, zones
from ..storage.player import Player
from ..storage.records import Records, replayed_game
from ..storage.standing import standing_beside
from ..storage.ways_back import WaysBack
from ..storage.wins import summarize_win
from . import notices


@dataclass(frozen=True, slots=True)
class PreparedBoard:
    """All that was decided under the lock. Drawing it only reads."""

    player: Player
    game: Game
    news: News
    notice: Notice  # the news in words
    standing: Standing


def prepare_board(request: HtmxRequest, player: Player, game: Game, news: News) -> PreparedBoard:
    """Works out what to show beside the game. It writes to the session, so hold the lock."""
    is_page_load = request.method != "POST"
    standing = standing_beside(player, game, zones.today(request), recounts=is_page_load)
    news = notices.news_to_tell(request, player, game, news)
    notice = news.notice(game)
    if not (notice.text or notice.chooser):
        other = notices.standing_review(request, player, game)
        other = other or notices.with_lesson(request, player, game, news)
        if other != news:
            news, notice = other, other.notice(game)
    notices.keep_review(request, player, game, news, notice)
    if _is_plain_form(request):
        notices.keep_for_redirect(player, game, news, notice)
    return PreparedBoard(player, game, news, notice, standing)


def render_board(request: HtmxRequest, board: PreparedBoard) -> HttpResponse:
    """Answers a plain form with a redirect, htmx with `#board`, and a browser with the page."""
    game, notice, records = board.game, board.notice, board.player.records
    if _is_plain_form(request):
        path = reverse("won", args=[game.key]) if game.is_won else reverse("table")
        return redirect(f"{path}#sheet" if notice.typed else path)

    template = _template_for(request, board)
    # A page knows the moves that it has just sent, so its answer need not grow with the game.
    lists_moves = not (template == "table/board.html" and notice.is_as_asked)
    context = board_context(request, game, notice, board.standing, lists_moves=lists_moves)
    context["ways_back"] = WaysBack(board.player, game, notice.way_back)
    if not game.is_started:
        context["ticket"] = tickets.issue(game, records.account_id)
    if game.is_won:
        context |= _win_context(request, records, game)
    return render(request, template, context)


def board_context(
    request: HtmxRequest, game: Game, notice: Notice, standing: Standing, *, lists_moves: bool
) -> dict[str, Any]:
    """Gives the context of `table/board.html`, and of the menu and sheet around it."""
    return cards_context(game, notice) | {
        "caption": Caption.of(game),
        "can_finish": bool(game.certain_finish),
        "seconds": game.clock.elapsed // 1000,
        "tally": standing.tally,
        "daily": standing.daily,
        "own_key": standing.own_key,
        "today": standing.today,
        "lesson": standing.tip and teaching.lesson(standing.tip, game.variant),
        "deals": standing.deals,
        "sheet": {"variant": game.variant.key} | notice.typed,
        "variants": VARIANTS.values(),
        "levels": [*Level],
        # A posted token has just been checked. Drawing a new one would also resend its cookie.
        "csrf_token": request.POST.get("csrfmiddlewaretoken") or get_token(request),
        "saved": _data_for_script(game, lists_moves=lists_moves),
    }


def _is_plain_form(request: HtmxRequest) -> bool:
    return request.method == "POST" and not request.htmx


def _template_for(request: HtmxRequest, board: PreparedBoard) -> str:
    if not request.htmx:
        return "table/page.html"
    is_same_game = request.POST.get("state", "").startswith(board.game.key)
    is_from_sheet = board.notice.typed or "deals" in request.POST
    return "table/board.html" if is_same_game and not is_from_sheet else "table/with_menu.html"


def _win_context(request: HtmxRequest, records: Records, won: Game) -> dict[str, Any]:
    """Gives the context of `table/won.html`."""
    summary = summarize_win(records, won, zones.today(request), words.first_weekday())
    lead = won.rival.seconds - won.score.seconds if won.rival else 0
    return {
        "summary": summary,
        "earned": words.earned_line(won, summary),
        "margin": abs(lead),
        "is_faster": lead > 0,
        "has_rivals_replay": won.rival and replayed_game(won.rival.replay_key) is not None,
    }


def _data_for_script(game: Game, *, lists_moves: bool) -> str:
    """Writes `data-saved`: the parts of the script's `Game` that no other attribute has."""
    saved: dict[str, object] = {
        "revision": game.board_revision,
        "cursor": game.cursor,
        "isRunning": game.clock.is_running,
        "earlier": game.clock.total - game.clock.elapsed,
        "kind": game.win_kind,
    }
    flags = {"ranOut": game.ran_out, "isSideTrip": game.is_side_trip}
    saved |= {name: True for name, is_set in flags.items() if is_set}
    if lists_moves:
        # Not in notation, since the redo line can name a card that is face down again.
        moves = [card * MOST_COLUMNS + column for card, column in game.moves]
        saved |= {"moves": moves, "intent": game.intent}
    return json.dumps(saved, separators=(",", ":"))
