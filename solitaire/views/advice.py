"""The controls that ask the solver."""

from collections.abc import Callable
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from .. import adviser, narration
from ..game import Game, Origin, RefusalError
from ..notice import Notice
from ..rules.notation import format_move
from ..rules.position import Move, Position
from ..session import Seat
from ..solver import Verdict, find_knot, suggest
from .actions import Change, now_ms, search_then_act

UNDECIDED = "The solver ran out of time, so this position may or may not be winnable."


@require_POST
def hint(request: HttpRequest) -> HttpResponse:
    def search(game: Game) -> Change:
        move = suggest(game.position)
        if move is None:
            return lambda _: Notice(text="No move helps from here. Try Undo, or a new game.")
        return lambda _: _pointing_at(game.position, move, "Hint")

    return _ask(request, search)


@require_POST
def finish(request: HttpRequest) -> HttpResponse:
    def search(game: Game) -> Change:
        if not game.position.is_all_visible:
            raise RefusalError("Auto-finish needs every card face up and the reserve dealt.")
        line = adviser.certain_finish(game) or adviser.outlook(game).line
        if not line:
            raise RefusalError("Auto-finish found no certain win from here.")

        def change(seat: Seat) -> Notice:
            for move in line:
                seat.game = seat.game.play(move, now_ms())
            return Notice(spoken="Finished.", steps=narration.steps(game.position, line))

        return change

    return _ask(request, search)


@require_POST
def check(request: HttpRequest) -> HttpResponse:
    def search(game: Game) -> Change:
        outlook = adviser.outlook(game)
        return _helping(outlook.proof, _verdict(game, outlook.verdict))

    return _ask(request, search)


@require_POST
def winning_move(request: HttpRequest) -> HttpResponse:
    def search(game: Game) -> Change:
        outlook = adviser.outlook(game)
        if outlook.verdict is not Verdict.WINNABLE:
            return _helping(outlook.proof, _verdict(game, outlook.verdict))
        notice = _pointing_at(game.position, outlook.line[0], "To win")
        return _helping(outlook.proof, replace(notice, verdict=outlook.verdict))

    return _ask(request, search)


@require_POST
def rewind(request: HttpRequest) -> HttpResponse:
    def search(game: Game) -> Change:
        cursor, certain, proof = adviser.last_chance(game)
        if cursor == game.cursor:
            return _helping(proof, _verdict(game, Verdict.WINNABLE))
        if cursor is None and certain:
            knot = find_knot(game.opening)
            why = f" As it was dealt, {knot.sentence}" if knot else ""
            text = f"This deal never could be won.{why}"
            return _helping(proof, Notice(text=text, verdict=Verdict.UNWINNABLE))
        if cursor is None:
            text = "The solver ran out of time before it found a position that you could win from."
            return _helping(proof, Notice(text=text, verdict=Verdict.UNKNOWN))
        return _helping(proof, _rewound(game, cursor, certain), cursor)

    return _ask(request, search)


def _ask(request: HttpRequest, search: Callable[[Game], Change]) -> HttpResponse:
    def unless_won(game: Game, _: Origin) -> Change:
        game.require_unfinished()
        return search(game)

    return search_then_act(request, unless_won)


def _helping(proof: adviser.Line, notice: Notice, cursor: int | None = None) -> Change:
    def change(seat: Seat) -> Notice:
        game = seat.game.with_help(proof)
        seat.game = game if cursor is None else game.back_to(cursor)
        return notice

    return change


def _pointing_at(position: Position, move: Move, heading: str) -> Notice:
    return Notice(
        text=f"{heading}: {narration.instruction(position, move)}.",
        spoken=f"{heading}: {narration.instruction(position, move, spoken=True)}.",
        hint=format_move(move),
    )


def _verdict(game: Game, verdict: Verdict) -> Notice:
    if verdict is Verdict.WINNABLE:
        return Notice(text="Yes, you can still win.", verdict=verdict, offer="winning-move")
    if verdict is Verdict.UNKNOWN:
        return Notice(text=UNDECIDED, verdict=verdict)
    knot = find_knot(game.position)
    lost = "This position cannot be won." if game.cursor else "This deal cannot be won."
    return Notice(
        text=f"{lost} {narration.knot_sentence(game.position, knot)}" if knot else lost,
        verdict=verdict,
        knot=list(knot.cards) if knot else [],
        offer="rewind" if game.cursor else "",
    )


def _rewound(game: Game, cursor: int, certain: bool) -> Notice:
    undone = game.cursor - cursor
    move = narration.instruction(game.back_to(cursor).position, game.moves[cursor])
    blame = "The losing step was to" if certain else "The solver found no win after you chose to"
    return Notice(
        text=f"Back {undone} move{'s' * (undone > 1)}, to where you can win. {blame} {move}.",
        verdict=Verdict.WINNABLE,
        offer="winning-move",
    )
