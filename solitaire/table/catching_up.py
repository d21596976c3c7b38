"""`POST /play/`: all the actions that a page has waiting, each played once."""

from dataclasses import replace

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from ..game.batches import Batch
from ..game.clock import Delay
from ..game.events import Event, Mishap, Moved, Obstacle, Quiet, Refused
from ..game.game import Game
from ..htmx import HtmxRequest
from ..storage.seat import Seat, seated
from . import reviewing
from .board import answer, relay_notice
from .opening import resume_or_deal
from .sent import Sent, reading_of
from .wins import grade_win

ACTIONS_IN_A_TURN = 250  # of the lock, which on SQLite every other player waits for


@require_POST
def play(request: HtmxRequest) -> HttpResponse:
    sent, played = Sent.read(request), 0
    batch = _batch(request, sent)
    while True:
        with seated(request) as seat:
            game = seat.game_of(sent.state, sent.ticket)
            if game is None:
                is_signed_in = seat.records.account_id is not None
                break
            sent = replace(sent, state=sent.state or game.state)  # each turn is for this game
            batch = replace(batch, state=sent.state or "")
            if not (game.is_won or (seat.game and request.POST.get("aside"))):
                game = seat.put(game)
            game, played, event = _take_turn(request, seat, sent, batch, game, played)
            notice = event and relay_notice(request, seat, game, event)
        if event and notice:
            if "review" in request.POST:
                game, notice = reviewing.carry_on(request, game, event, notice)
            return answer(request, seat, grade_win(request, game) if game.is_won else game, notice)
    return resume_or_deal(request, Mishap.GONE if is_signed_in else Mishap.SIGNED_OUT)


def _take_turn(
    request: HtmxRequest, seat: Seat, sent: Sent, batch: Batch, before: Game, played: int
) -> tuple[Game, int, Event | None]:
    """Gives the game, how many actions it has now had, and no event while some remain."""
    if mishap := seat.take_mishap():
        return before, played, mishap
    repeated = batch.played_in(before)
    if sent.is_behind(before) and not repeated:
        return before, played, Mishap.BEHIND if batch.words else Quiet()
    delay = _delay(request)
    if (left := request.POST.get("left")) and not before.is_started:
        seat.records.note_new_game(before, _unless_played_on(seat, left), delay.first)

    game, played = before, max(played, repeated)
    event: Event = Quiet()
    for index in range(played, min(played + ACTIONS_IN_A_TURN, len(batch.words))):
        game, event = _step(seat, game, batch, index, sent.now)
        if isinstance(event, Refused):
            break
        played += 1
    is_over = isinstance(event, Refused) or played == len(batch.words)
    if played == len(batch.words):
        game = game.timed(sent.now, sent.shown_time)
    if game.state != before.state:
        game = replace(game, intent=batch.intent_after(played))
        game = seat.store(game, moved_from=before, delay=delay)
    elif game != before and not isinstance(event, Refused):
        game = seat.store(game)
    return game, played, event if is_over else None


def _unless_played_on(seat: Seat, left: str) -> Game | None:
    """The game that was left with no signal, named by its key or by its state at the time."""
    game = seat.find(left.partition(".")[0])
    return game if game and left in (game.key, game.state) else None


def _step(seat: Seat, game: Game, batch: Batch, index: int, now: int) -> tuple[Game, Event]:
    if game.is_won:
        return game, Refused(Obstacle.WON)
    reading = batch.readings[index]
    is_timed = reading is not None or batch.readings[-1] is None
    changed, event = batch.action(index)(game.timed(now, reading) if is_timed else game, now)
    if isinstance(event, Moved):
        seat.tutor.follow(game, changed)
    return game if isinstance(event, Refused) else changed, event


def _delay(request: HtmxRequest) -> Delay:
    waited = reading_of(request.POST.get("waited", "")) or 0
    idle = reading_of(request.POST.get("idle", ""))
    return Delay(waited, waited if idle is None else min(idle, waited))


def _batch(request: HtmxRequest, sent: Sent) -> Batch:
    words = tuple(request.POST.get("actions", "").replace(",", " ").split())
    readings = tuple(map(reading_of, request.POST.get("clocks", "").split()))
    if len(readings) != len(words):
        readings = (*[None] * (len(words) - 1), sent.shown_time)
    # Without an intent of its own, an equal form is not a repeat unless its board is the same.
    return Batch(words, readings, sent.state or "", request.POST.get("intent", ""))
