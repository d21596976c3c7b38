"""Judging the move that lost a game, and following the player's search for a better one."""

from ..rules.position import DEAL, Move, Position
from ..solver import Budget, Judgement, Verdict, explain_move, judge, solve
from .events import Progress, Rewound
from .game import Game, Line

_BUDGET = Budget(positions=10_000)  # for one position that lies beside a known win


def rewound(game: Game, line: Line, proof: Line, seconds: float) -> Rewound:
    """Judges the last move of a line. The proof then leads by the best move that was found."""
    earlier, move = line[:-1], line[-1]
    before = game.opening.after(earlier)
    found = judge(before, move, seconds)
    start = _quiz_start(game, line)
    is_try = start is not None and line != game.told.quiz and not _shows_more(before, start)
    if found.better and not is_try:
        for way in (found.better, found.better[:1]):
            if (solution := solve(before.after(way), _BUDGET)).verdict is Verdict.WINNABLE:
                proof = earlier + way + solution.line
                break
    is_sound = found.judgement is Judgement.LUCK
    explanation = () if is_sound else explain_move(before, move, found.knot, found.better)
    return Rewound(len(earlier), move, found, proof, explanation, is_try)


def progress(game: Game, *, is_on_proof: bool) -> Progress | None:
    """Says how far a position that can be won has got past the move to better, if there is one."""
    start, position, quiz = _quiz_start(game, game.played), game.position, game.told.quiz
    if start is None:
        return None
    if _shows_more(position, start):
        return Progress.SOLVED
    same = None if is_on_proof else _same_move(start, quiz[-1], position)
    if same and solve(position.play(same), _BUDGET).verdict is Verdict.UNWINNABLE:
        return Progress.PUT_OFF
    return Progress.SOLVED if start.is_all_visible else Progress.UNDER_WAY


def _quiz_start(game: Game, line: Line) -> Position | None:
    """The turning point of the unsolved review, if the line goes on from it."""
    quiz = game.told.quiz
    is_beyond = quiz and len(line) >= len(quiz) and line[: len(quiz) - 1] == quiz[:-1]
    return game.opening.after(quiz[:-1]) if is_beyond else None


def _shows_more(position: Position, start: Position) -> bool:
    return (position.face_down, position.can_deal) != (start.face_down, start.can_deal)


def _same_move(start: Position, move: Move, later: Position) -> Move | None:
    """The move as it can still be made: onto the same card, or into the same empty column."""
    if move == DEAL:
        return move
    wanted = start.columns[move.column][-1:]
    columns = [
        column
        for column in later.destinations().get(move.card, ())
        if later.columns[column][-1:] == wanted and (wanted or column == move.column)
    ]
    return Move(move.card, columns[0]) if columns else None
