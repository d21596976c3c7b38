"""The path of every action: parse, lock, load, apply, store, unlock, draw."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse

from ..game import actions, events
from ..game.actions import Action, Outcome
from ..game.events import Advice, Event, Mishap, Obstacle, Refused
from ..game.game import Game
from ..storage.gate import heavy_work
from ..storage.seat import Seat, seated
from .answers import answer, answer_with_table, scene_of
from .sent import Sent


def act(request: HttpRequest, action: Action, sent: Sent | None = None) -> HttpResponse:
    sent = sent or Sent.read(request)
    with seated(request) as seat:
        game = sent.game_in(seat)
        scene = game and scene_of(request, seat, *_apply(seat, game, sent, action))
    return answer(request, seat, scene) if scene else answer_with_table(request, Mishap.GONE)


def ask(
    request: HttpRequest, question: Callable[[Game], Advice], sent: Sent | None = None
) -> HttpResponse:
    """Search with no lock held, then act on the advice unless the game has moved on meanwhile."""
    sent = sent or Sent.read(request)
    with seated(request) as seat:
        game = sent.game_in(seat)
    if game is None or sent.is_behind(game) or game.is_won:
        return act(request, partial(actions.report, event=events.Quiet()), sent)
    with heavy_work(request):
        advice = question(game)
    return act(request, partial(actions.heed, advice=advice), replace(sent, state=game.state))


def _apply(seat: Seat, game: Game, sent: Sent, action: Action) -> Outcome:
    if not game.is_won:
        game = seat.put(game)  # a link in another tab may have pushed it aside
    if objection := _objection(seat, game, sent):
        return game, objection
    changed, event = action(game.timed(sent.now, sent.shown_time), sent.now)
    if isinstance(event, Refused):
        return game, event
    if isinstance(event, events.SolverAnswer):
        seat.records.note_peek(changed)
        seat.memos.learn_solver_marks()
    follow_tips(seat, game, changed, event)
    if changed.state == game.state:
        return seat.store(changed), event
    return seat.store(replace(changed, intent=sent.intent), moved_from=game), event


def follow_tips(seat: Seat, before: Game, after: Game, event: Event) -> None:
    tip = seat.memos.tip if isinstance(event, events.Moved) else None
    if tip and tip.is_done_by(before.position, after.moves[after.cursor - 1]):
        seat.memos.pass_tip()


def _objection(seat: Seat, game: Game, sent: Sent) -> Event | None:
    if mishap := seat.memos.take_mishap():
        return mishap
    if sent.was_applied_to(game):
        return events.Quiet()
    if sent.is_behind(game):
        return Mishap.BEHIND
    return Refused(Obstacle.WON) if game.is_won else None
