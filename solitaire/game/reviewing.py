"""Judging the move that lost a game, and following the player's search for a better one."""

from contextlib import suppress

from ..rules.position import DEAL, IllegalMoveError, Move, Position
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
from .events import Progress, Reached, Rewound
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
    explanation = _explanation(before, move, found)
    if found.better and not is_try:
        for way in (found.better, found.better[:1]):
            if (solution := solve(before.after(way), _BUDGET)).verdict is Verdict.WINNABLE:
                proof = earlier + _answer_first(before, way + solution.line, move, explanation)
                break
    return Rewound(len(earlier), move, found, proof, explanation, is_try)


def reached(game: Game, *, is_on_proof: bool) -> Reached | None:
    """Says how far a position that can be won has got in an unsolved review, if there is one."""
    quiz, position = game.told.quiz, game.position
    if (start := _turning_point(game, quiz, game.played)) is None:
        return None
    shows_more = position.shows_more_than(start)
    if is_on_proof and not shows_more and not start.is_all_visible:
        return Reached(Progress.UNDER_WAY)
    again = _move_again(start, quiz[-1], position)
    if again and solve(position.play(again), _BUDGET).verdict is not Verdict.UNWINNABLE:
        again = None
    if shows_more or (start.is_all_visible and not again):
        return Reached(Progress.SOLVED, again, _theme_to_practise(game, start))
    return Reached(Progress.PUT_OFF, again) if again else Reached(Progress.UNDER_WAY)


def _theme_to_practise(game: Game, before: Position) -> Theme | None:
    """The theme of the losing move, if it was a mistake."""
    quiz = game.told.quiz
    # A game keeps only its first judgement. A later mistake is known by its proof.
    is_proved = quiz[-1] != DEAL and flaw_of(before, quiz[-1])
    is_mistake = is_proved or game.told.loss == Loss(Judgement.MISTAKE, quiz)
    return theme_of(before, quiz[-1]) if is_mistake else None


def _move_again(start: Position, move: Move, position: Position) -> Move | None:
    """The move, if it can still be made: onto the same card, or into a space with none yet used."""
    if move == DEAL:
        return move if position.can_deal else None
    wanted = start.columns[move.column][-1:]
    if not wanted and position.columns.count(()) < start.columns.count(()):
        return None
    for column in position.destinations().get(move.card, ()):
        if position.columns[column][-1:] == wanted and (wanted or column == move.column):
            return Move(move.card, column)
    return None


def _answer_first(before: Position, win: Line, losing: Move, explanation: Explanation) -> Line:
    """Brings forward the move that the explanation is about, if the order makes no difference."""
    named = {card for claim in explanation for card in claim.cards} - {losing.card}
    lost_by_space = losing != DEAL and not before.columns[losing.column]
    for at, (position, move) in enumerate(zip(before.along(win), win, strict=False)):
        if move == DEAL or position.shows_more_than(before):
            break
        takes_space = not position.columns[move.column]
        is_answer = takes_space if lost_by_space else move.card in named
        if is_answer:
            with suppress(IllegalMoveError):
                if before.after((move, *win[:at])) == position.play(move):
                    return (move, *win[:at], *win[at + 1 :])
            break
    return win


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
