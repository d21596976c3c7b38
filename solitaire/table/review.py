"""The review: while a board sends `review`, the solver comments on each position that it reaches.

The field holds the move that the board showed, if it showed one. The session keeps the last
comment for a reload, until an action comes without the field.
"""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from ..background.jobs import BusyError, search
from ..display.news import News
from ..game import actions, adviser, clock, events
from ..game.batches import Batch, Step
from ..game.events import Advice
from ..htmx import HtmxRequest
from ..rules.notation import format_move
from ..solver import Verdict
from ..storage import current_game
from ..storage.player import locked_player
from .apply import apply_batch
from .board import PreparedBoard, prepare_board

_CARD = slice(2)  # of a move. One empty column is as good as another.


@require_safe
def play_on(request: HtmxRequest) -> HttpResponse:
    """Leaves the review."""
    with locked_player(request) as player:
        player.news.end_review()
    return redirect("table")


def add_solvers_comment(request: HtmxRequest, board: PreparedBoard) -> PreparedBoard:
    """Gives the board with the solver's comment on the action just stored. Hold no lock.

    If the solver is busy, the comment is that it does not know.
    """
    game, event = board.game, board.news.event
    if game.is_won or board.news.has_solver_answer or isinstance(event, events.Mishap):
        return board
    if isinstance(event, events.Refused | events.Listed | events.Hinted):  # no card has moved
        with locked_player(request) as player:
            return prepare_board(request, player, game, News(event, is_review=True))
    try:
        advice = _appraise(request, board)
    except BusyError:
        advice = events.Tried(Verdict.UNKNOWN, game.proof, is_move=False)

    step = Step("review", partial(actions.apply_advice, advice=advice))
    batch = Batch((step,), clock.now(), game.state, clock=game.clock.elapsed, is_aside=True)
    with locked_player(request) as player:
        latest = current_game.for_board(player, game.state)
        if latest is None or batch.is_behind(latest):
            return board
        game, _, comment = apply_batch(player, batch, latest)
        return prepare_board(request, player, game, News(event, comment=comment or advice))


def _appraise(request: HtmxRequest, board: PreparedBoard) -> Advice:
    game, is_move = board.game, isinstance(board.news.event, events.Moved)
    was_shown = is_move and format_move(game.played[-1])[_CARD] == request.POST["review"][_CARD]
    return search(request, adviser.appraise, game, is_move=is_move, was_shown=was_shown)
