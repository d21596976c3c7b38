"""The views that act on a game. Each makes a batch, and `play_batch` is the path of them all."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from ..display.news import News
from ..game import actions
from ..game.batches import Batch, Step
from ..game.events import Mishap
from ..htmx import HtmxRequest
from ..storage import current_game
from ..storage.player import Player, locked_player
from .apply import apply_batch
from .board import prepare_board, render_board
from .forms import ActionForm
from .games import resume_or_deal
from .review import add_solvers_comment
from .wins import grade_win


@require_POST
def play(request: HtmxRequest) -> HttpResponse:
    """Plays the actions that the page has waiting. The script sends every tap here."""
    return play_batch(request, ActionForm(request.POST).batch_of_actions())


def play_batch(request: HtmxRequest, batch: Batch) -> HttpResponse:
    """Locks, loads, applies, stores, unlocks and draws. A long batch takes the lock many times."""
    board, played = None, 0
    while board is None:
        with locked_player(request) as player:
            found = current_game.for_batch(player, batch)
            if found is None:
                break
            game, batch = found
            game, played, event = apply_batch(player, batch, game, played)
            if event:  # there is none while steps remain
                board = prepare_board(request, player, game, News(event))
    if board is None:
        return resume_or_deal(request, _why_gone(request, player))
    if "review" in request.POST:
        board = add_solvers_comment(request, board)
    if board.game.is_won:
        board = replace(board, game=grade_win(request, board.game))
    return render_board(request, board)


def play_step(request: HtmxRequest, step: Step) -> HttpResponse:
    return play_batch(request, ActionForm(request.POST).batch(step))


@require_POST
def move(request: HtmxRequest) -> HttpResponse:
    card, to = request.POST.get("card", ""), request.POST.get("to", "").strip()
    return play_step(request, Step.move(card, to))


@require_POST
def control(request: HtmxRequest, word: str) -> HttpResponse:
    """Deals the reserve, undoes, redoes or restarts."""
    return play_step(request, Step.parse(word))


@require_POST
def choose(request: HtmxRequest) -> HttpResponse:
    """Lists the legal moves in a dialog."""
    to = request.POST.get("to", "").strip()
    return play_step(request, Step("choose", partial(actions.list_moves, to=to)))


@require_POST
def dismiss_tips(request: HtmxRequest) -> HttpResponse:
    return play_batch(request, replace(ActionForm(request.POST).batch(), ends_tips=True))


@require_POST
def report_clock(request: HtmxRequest) -> HttpResponse:
    """Stores the clock of a page that is being hidden or closed. The table does not change."""
    batch = ActionForm(request.POST).batch()
    if batch.state and batch.clock is not None and "game" in request.session:
        with locked_player(request) as player:
            game = current_game.for_board(player, batch.state, batch.ticket)
            if game and game.clock.is_running and not batch.is_behind(game):
                player.table.store(game.timed(batch.now, batch.clock))
    return HttpResponse(status=204)


def _why_gone(request: HtmxRequest, player: Player) -> Mishap:
    """Says why the board's game was not found.

    The script keeps its actions in case the player signs in again, so only it is told to do that.
    """
    may_come_back = player.records.account_id is None and "actions" in request.POST
    return Mishap.SIGNED_OUT if may_come_back else Mishap.GONE
