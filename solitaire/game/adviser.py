"""Questions about a game. They may search, so ask them with no lock held."""

from ..rules.position import Position
from ..solver import (
    Budget,
    Solution,
    Verdict,
    find_knot,
    judge,
    last_winnable,
    solve,
    suggest,
)
from . import events
from .events import Advice, Obstacle, Refused
from .game import Game, Line

SEARCH_SECONDS = 0.8
JUDGING_SECONDS = 0.9  # after a search, and both within two seconds


def hint(game: Game) -> Advice:
    return events.Hinted(suggest(game.position))


def finish(game: Game) -> Advice:
    if not game.position.is_all_visible:
        return Refused(Obstacle.CARDS_UNSEEN)
    line = game.certain_finish or _outlook(game)[0].line
    return events.Finished(line) if line else Refused(Obstacle.NO_CERTAIN_WIN)


def check(game: Game) -> Advice:
    return _assessed(game, *_outlook(game))


def winning_move(game: Game, *, plays: bool) -> Advice:
    solution, proof = _outlook(game)
    if solution.verdict is not Verdict.WINNABLE:
        return _assessed(game, solution, proof)
    first, second, *_ = (*solution.line, None)
    return events.Guided(first, second, proof) if plays else events.Guided(None, first, proof)


def went_wrong(game: Game, *, with_redo_line: bool) -> Advice:
    """A game from the history is judged to its end, even if it was left after going back."""
    moves = game.moves if with_redo_line else game.played
    positions, kept = list(game.opening.along(moves)), _kept_lines(game)
    known = max((at for at, position in enumerate(positions) if position in kept), default=None)
    turning = last_winnable(positions, known, SEARCH_SECONDS)
    cursor = turning.index
    if cursor is None:
        return events.NeverWinnable(turning.certain, find_knot(game.opening))
    proof = game.proof if turning.line is None else moves[:cursor] + turning.line
    if cursor == len(moves):
        return events.Assessed(Verdict.WINNABLE, proof)
    judgement = (
        judge(positions[cursor], moves[cursor], JUDGING_SECONDS) if turning.certain else None
    )
    return events.Rewound(cursor, len(moves) - cursor, judgement, proof)


def _assessed(game: Game, solution: Solution, proof: Line) -> Advice:
    is_lost = solution.verdict is Verdict.UNWINNABLE
    return events.Assessed(solution.verdict, proof, find_knot(game.position) if is_lost else None)


def _outlook(game: Game) -> tuple[Solution, Line]:
    """The verdict on the position, and the proof for the game to keep."""
    if remaining := _kept_lines(game).get(game.position):
        return Solution(Verdict.WINNABLE, game.proof[-remaining:]), game.proof
    solution = solve(game.position, Budget(seconds=SEARCH_SECONDS))
    return solution, game.played + solution.line if solution.line else game.proof


def _kept_lines(game: Game) -> dict[Position, int]:
    """How many of the proof's moves remain at each position along it.

    A proof begins with the player's own moves, which may circle. A position's last visit is the
    one kept, so following the proof never does.
    """
    positions = game.opening.along(game.proof) if game.proof else ()
    return {position: len(game.proof) - at for at, position in enumerate(positions)}
