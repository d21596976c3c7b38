"""Hint, Auto-finish and the solver. Each searches with no lock held, then plays a batch of one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from ..background.jobs import search
from ..game import actions, adviser, clock, events
from ..game.batches import Batch, Step
from ..game.events import Advice, Obstacle, Refused
from ..game.game import Game
from ..htmx import HtmxRequest
from ..storage import auth, current_game
from ..storage.player import locked_player
from .forms import ActionForm
from .games import resume_or_deal, take_up
from .play import play_batch, play_step

Question = Callable[[Game], Advice]


@require_POST
def hint(request: HtmxRequest) -> HttpResponse:
    return _ask(request, "hint", partial(adviser.hint, in_review="review" in request.POST))


@require_POST
def finish(request: HtmxRequest) -> HttpResponse:
    return _ask(request, "finish", adviser.finish)


@require_POST
def check(request: HtmxRequest) -> HttpResponse:
    if request.POST.get("warn") and not auth.records_of(request).has_asked_solver():
        return play_step(request, Step.report("warn", events.Warned()))
    return _ask(request, "check", adviser.check)


@require_POST
def winning_move(request: HtmxRequest) -> HttpResponse:
    if request.POST.get("back"):
        return _ask(request, "better-move", adviser.better_move)
    plays = bool(request.POST.get("play"))
    word = "play-winning-move" if plays else "winning-move"
    return _ask(request, word, partial(adviser.winning_move, plays=plays))


@require_POST
def rewind(request: HtmxRequest) -> HttpResponse:
    """Answers "Where did it go wrong?", for the board's game or for one from the history."""
    if "game" not in request.POST:
        return _ask(request, "rewind", partial(adviser.went_wrong, with_redo_line=False))
    with locked_player(request) as player:
        game = take_up(player, current_game.by_key(player, request.POST["game"]))
    if game is None:
        return resume_or_deal(request, Refused(Obstacle.NOT_RESUMABLE))
    if request.POST.get("warn") and not game.helped:
        warning = Step.report("warn", events.Warned(is_of_rewind=True))
        return play_batch(request, Batch((warning,), clock.now(), game.state))
    batch = Batch((Step.report("rewind", events.Quiet()),), clock.now(), game.state)
    return _search_and_play(request, batch, partial(adviser.went_wrong, with_redo_line=True))


def _ask(request: HtmxRequest, word: str, question: Question) -> HttpResponse:
    batch = ActionForm(request.POST).batch(Step.report(word, events.Quiet()))
    return _search_and_play(request, batch, question)


def _search_and_play(request: HtmxRequest, batch: Batch, question: Question) -> HttpResponse:
    """Makes the answer the batch's one step. There is no search for a batch that will not play."""
    with locked_player(request) as player:
        game = current_game.for_board(player, batch.state, batch.ticket)
    if game and not (game.is_won or batch.is_behind(game) or batch.steps_already_in(game)):
        action = partial(actions.apply_advice, advice=search(request, question, game))
        # With that state, the advice is refused if the game has moved on during the search.
        batch = replace(batch, steps=(batch.steps[0]._replace(action=action),), state=game.state)
    return play_batch(request, batch)
