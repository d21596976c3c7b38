"""Judging the move that lost a game, and following the player's search for a better one."""

from ..rules.position import DEAL, Move, Position
from ..solver import (
    Assessment,
    Blame,
    Budget,
    Explanation,
    Fact,
    Judgement,
    Theme,
    Verdict,
    explain_move,
    flaw_of,
    judge,
    solve,
    theme_of,
)
from .events import Progress, Rewound
from .game import Game, Line
from .told import Loss

_BUDGET = Budget(positions=10_000)  # for one position that lies beside a known win


def rewound(game: Game, line: Line, proof: Line, seconds: float) -> Rewound:
    """Judges the last move of a line. The proof then leads by the best move that was found."""
    earlier, move = line[:-1], line[-1]
    before = game.opening.after(earlier)
    found = judge(before, move, seconds)
    losses = [game.told.quiz, game.told.loss.line if game.told.loss else ()]
    starts = filter(None, (_turning_point(game, lost_by, line) for lost_by in losses))
    is_try = line not in losses and any(not before.shows_more_than(start) for start in starts)
    if found.better and not is_try:
        for way in (found.better, found.better[:1]):
            if (solution := solve(before.after(way), _BUDGET)).verdict is Verdict.WINNABLE:
                proof = earlier + way + solution.line
                break
    return Rewound(len(earlier), move, found, proof, _explanation(before, move, found), is_try)


def progress(game: Game, *, is_on_proof: bool) -> Progress | None:
    """Says how far a position that can be won has got in an unsolved review, if there is one."""
    start, position = _turning_point(game, game.told.quiz, game.played), game.position
    if start is None:
        return None
    if position.shows_more_than(start):
        return Progress.SOLVED
    same = None if is_on_proof else losing_move_again(game)
    if same and solve(position.play(same), _BUDGET).verdict is Verdict.UNWINNABLE:
        return Progress.PUT_OFF
    return Progress.SOLVED if start.is_all_visible else Progress.UNDER_WAY


def theme_to_practise(game: Game, reached: Progress | None) -> Theme | None:
    """The theme of the losing move, if its review is now solved and it was a mistake."""
    if reached is not Progress.SOLVED:
        return None
    *earlier, move = quiz = game.told.quiz
    before = game.opening.after(earlier)
    # A game keeps only its first judgement. A later mistake is known by its proof.
    is_proved = move != DEAL and flaw_of(before, move)
    is_mistake = is_proved or game.told.loss == Loss(Judgement.MISTAKE, quiz)
    return theme_of(before, move) if is_mistake else None


def losing_move_again(game: Game) -> Move | None:
    """The losing move, if it can still be made: onto the same card, or into the same space."""
    *earlier, move = game.told.quiz
    if move == DEAL:
        return move
    wanted, position = game.opening.after(earlier).columns[move.column][-1:], game.position
    for column in position.destinations().get(move.card, ()):
        if position.columns[column][-1:] == wanted and (wanted or column == move.column):
            return Move(move.card, column)
    return None


def _explanation(before: Position, move: Move, found: Assessment) -> Explanation:
    if found.judgement is Judgement.UNKNOWN and found.blame is Blame.HIDDEN:
        return ()
    claims = explain_move(before, move, found.knot, found.better)
    if found.judgement is Judgement.LUCK:  # the rules warn of a burial, so it needs a word
        return tuple(claim for claim in claims if claim.fact is Fact.RISKS_BURIAL)
    return claims


def _turning_point(game: Game, lost_by: Line, line: Line) -> Position | None:
    """The position before the last move of `lost_by`, if the other line goes on from there."""
    is_beyond = lost_by and len(line) >= len(lost_by) and line[: len(lost_by) - 1] == lost_by[:-1]
    return game.opening.after(lost_by[:-1]) if is_beyond else None
