"""Questions about a game. They may search, so ask them with no lock held."""

from dataclasses import replace

from ..rules.position import Move, Position
from ..solver import (
    Budget,
    Solution,
    Turning,
    Verdict,
    advise,
    explain_knot,
    explain_move,
    find_knot,
    judge,
    last_winnable,
    solve,
)
from . import events
from .events import Advice, Obstacle, Refused
from .game import Game, Line

SEARCH_SECONDS = 0.8
JUDGING_SECONDS = 0.9  # after a search, and both within two seconds


def hint(game: Game, *, in_review: bool = False) -> Advice:
    """Suggests a move.

    In a review it does not name the one that the player has just been told loses.
    """
    is_told = in_review and game.helped and _redo_loses(game)
    return events.Hinted(advise(game.position, game.moves[game.cursor] if is_told else None))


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


def appraise(game: Game, *, is_move: bool, was_shown: bool) -> Advice:
    """Judges the position that an action in a review has led to.

    Making the move that was shown leads on to the next, as "Play it" does.

    Taking a losing move back leads to its explanation, as "Try again" does.
    """
    solution, proof = _outlook(game)
    if solution.line and not is_move and _redo_loses(game):
        return _rewound(game.position, game.moves[game.cursor], game.cursor, proof)
    if was_shown and solution.line:
        return events.Guided(None, solution.line[0], proof)
    return events.Tried(solution.verdict, proof, is_move)


def better_move(game: Game) -> Advice:
    """Finds a winning move from the last position that has one."""
    turning, proof = _turning(game, game.played)
    if turning.index is None:
        return _never_winnable(game, turning)
    solution, proof = _outlook(replace(game.back_to(turning.index), proof=proof))
    return events.Guided(None, solution.line[0], proof, turning.index)


def went_wrong(game: Game, *, with_redo_line: bool) -> Advice:
    """Finds the move that lost the game.

    A game from the history is judged to its end, even if it was left after going back.
    """
    moves = game.moves if with_redo_line else game.played
    turning, proof = _turning(game, moves)
    cursor = turning.index
    if cursor is None:
        return _never_winnable(game, turning)
    if cursor == len(moves):
        return events.Assessed(Verdict.WINNABLE, proof, is_faultless=True)
    if not turning.certain:
        return events.Rewound(cursor, None, proof)
    return _rewound(game.opening.after(moves[:cursor]), moves[cursor], cursor, proof)


def _redo_loses(game: Game) -> bool:
    if not game.can_redo:
        return False
    after = game.position.play(game.moves[game.cursor])
    return solve(after, Budget(seconds=SEARCH_SECONDS)).verdict is Verdict.UNWINNABLE


def _rewound(before: Position, move: Move, cursor: int, proof: Line) -> Advice:
    judgement = judge(before, move, JUDGING_SECONDS)
    return events.Rewound(cursor, judgement, proof, explain_move(before, move, judgement.knot))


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
