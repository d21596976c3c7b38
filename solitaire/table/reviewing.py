"""The review: while a board sends `review`, the solver comments on each position that it reaches.

The field holds the move that the board showed, if it showed one. Nothing is kept in the session,
so leaving the review needs no request.
"""

from ..background.jobs import BusyError, search
from ..display.news import News
from ..display.notice import Notice
from ..game import actions, adviser, clock, events
from ..game.events import Event
from ..game.game import Game
from ..htmx import HtmxRequest
from ..rules.notation import format_move
from ..storage.seat import seated

_CARD = slice(2)  # of a move. One empty column is as good as another.


def carry_on(request: HtmxRequest, game: Game, event: Event, notice: Notice) -> tuple[Game, Notice]:
    """After an action, with no lock held. The action stands, whatever happens here."""
    if game.is_won or notice.outcome == "behind" or isinstance(event, events.SolverAnswer):
        return game, notice
    if isinstance(event, events.Refused | events.Listed | events.Hinted):
        news = News(event, is_review=True)
    elif appraised := _appraise(request, game, is_move=isinstance(event, events.Moved)):
        game, comment = appraised
        news = News(event, comment=comment)
    else:
        return game, notice
    if not request.htmx:
        with seated(request) as seat:
            seat.leave_notice(news.stored_for(game))
    return game, news.notice(game)


def _appraise(request: HtmxRequest, game: Game, *, is_move: bool) -> tuple[Game, Event] | None:
    """Nothing if the solver is busy, or the game moves on meanwhile."""
    was_shown = is_move and format_move(game.played[-1])[_CARD] == request.POST["review"][_CARD]
    try:
        advice = search(request, adviser.appraise, game, is_move=is_move, was_shown=was_shown)
    except BusyError:
        return None
    with seated(request) as seat:
        latest = seat.find(game.key)
        if latest is None or latest.state != game.state:
            return None
        seat.note_peek(latest)
        game = seat.store(actions.heed(latest, clock.now(), advice=advice)[0])
    return game, advice
