"""Questions about a game. They may search, so ask them with no lock held."""

import time
from dataclasses import replace

from ..rules.position import Position
from ..solver import (
    Budget,
    Solution,
    Turning,
    Verdict,
    advise,
    explain_knot,
    find_knot,
    last_winnable,
    solve,
)
from . import events, reviewing
from .events import Advice, Obstacle, Refused
from .game import Game, Line

SEARCH_SECONDS = 0.8
JUDGING_SECONDS = 1.7  # counted from before the search, so that a review answers within two


def hint(game: Game, *, in_review: bool = False) -> Advice:
    """Suggests a move, but none that the solver has already told the player is lost."""
    position, is_lost = game.position, game.told.is_lost
    if is_lost(position) and in_review:
        return events.Tried(Verdict.UNWINNABLE, game.proof, is_move=False)
    if is_lost(position):
        return events.Assessed(Verdict.UNWINNABLE, game.proof)
    losses = [move for move in position.legal_moves() if is_lost(position.play(move))]
    return events.Hinted(advise(position, losses))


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
    if not plays:
        return events.Guided(None, first, proof)
    reached = reviewing.reached(game.play(solution.line[0], now=0), is_on_proof=True)
    return events.Guided(first, second, proof, reached=reached)


def appraise(game: Game, *, is_move: bool, was_shown: bool) -> Advice:
    """Judges the position that an action in a review has led to.

    Making the move that was shown leads on to the next, as "Play it" does.

    Taking a losing move back leads to its explanation, as "Try again" does. Taking another back
    to the turning point sets the task again.
    """
    deadline = time.monotonic() + JUDGING_SECONDS
    solution, proof = _outlook(game)
    if not solution.line:
        return events.Tried(solution.verdict, proof, is_move)
    is_at_turning_point = game.played == game.told.quiz[:-1]  # by Redo, which counts as a move
    if (not is_move or is_at_turning_point) and (line := _line_to_explain(game)):
        return reviewing.rewound(game, line, proof, deadline - time.monotonic())
    reached = reviewing.reached(game, is_on_proof=proof == game.proof) if is_move else None
    if was_shown:
        return events.Guided(None, solution.line[0], proof, reached=reached)
    return events.Tried(solution.verdict, proof, is_move, reached)


def better_move(game: Game) -> Advice:
    """Finds a winning move from the last position that has one."""
    turning, proof = _turning(game, game.played)
    if turning.index is None:
        return _never_winnable(game, turning)
    solution, proof = _outlook(replace(game.back_to(turning.index), proof=proof))
    return events.Guided(None, solution.line[0], proof, turning.index)


def went_wrong(game: Game, *, with_redo_line: bool) -> Advice:
    """Finds the move that lost the game.

    A game from the history is judged to its end, even if it was left after going back. If it has
    been reviewed before, that loss is shown again, whatever has been tried there since.
    """
    deadline = time.monotonic() + JUDGING_SECONDS
    moves, loss = game.moves if with_redo_line else game.played, game.told.loss
    if with_redo_line and loss and moves[: len(loss.line) - 1] == loss.line[:-1]:
        moves = loss.line
    turning, proof = _turning(game, moves)
    cursor = turning.index
    if cursor is None:
        return _never_winnable(game, turning)
    if cursor == len(moves):
        return events.Assessed(Verdict.WINNABLE, proof, is_faultless=True)
    if not turning.certain:
        return events.Rewound(cursor, moves[cursor], None, proof)
    return reviewing.rewound(game, moves[: cursor + 1], proof, deadline - time.monotonic())


def _line_to_explain(game: Game) -> Line:
    """Gives the moves up to a losing one that the player has just gone back before, if any."""
    if game.can_redo:
        after = game.position.play(game.moves[game.cursor])
        if solve(after, Budget(seconds=SEARCH_SECONDS)).verdict is Verdict.UNWINNABLE:
            return game.moves[: game.cursor + 1]
    return game.told.quiz if game.told.quiz[:-1] == game.played else ()


def _turning(game: Game, moves: Line) -> tuple[Turning, Line]:
    """Finds the last winnable position along the moves, and the proof for the game to keep."""
    positions, kept = list(game.opening.along(moves)), _kept_lines(game)
    known = max((at for at, position in enumerate(positions) if position in kept), default=None)
    turning = last_winnable(positions, known, SEARCH_SECONDS)
    return turning, game.proof if turning.line is None else moves[: turning.index] + turning.line


def _never_winnable(game: Game, turning: Turning) -> Advice:
    """Explains that the deal was lost from the start.

    No move unties a knot, so that of the deal still stands in the position shown.
    """
    knot = find_knot(game.opening)
    return events.NeverWinnable(turning.certain, explain_knot(game.position, knot))


def _assessed(game: Game, solution: Solution, proof: Line) -> Advice:
    knot = find_knot(game.position) if solution.verdict is Verdict.UNWINNABLE else None
    return events.Assessed(solution.verdict, proof, explain_knot(game.position, knot))


def _outlook(game: Game) -> tuple[Solution, Line]:
    """Gives the verdict on the position, and the proof for the game to keep."""
    if remaining := _kept_lines(game).get(game.position):
        return Solution(Verdict.WINNABLE, game.proof[-remaining:]), game.proof
    solution = solve(game.position, Budget(seconds=SEARCH_SECONDS))
    return solution, game.played + solution.line if solution.line else game.proof


def _kept_lines(game: Game) -> dict[Position, int]:
    """Counts how many of the proof's moves remain at each position along it.

    A proof begins with the player's own moves, which may circle. A position's last visit is the one
    kept, so following the proof never does.
    """
    positions = game.opening.along(game.proof) if game.proof else ()
    return {position: len(game.proof) - at for at, position in enumerate(positions)}
