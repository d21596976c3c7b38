"""The hint: the most helpful move, unless another has better odds.

No hint takes a card off its face-up parent. So each card moves at most twice, to a space and then
onto its suit, and hints cannot go in a circle.
"""

import math
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache, partial

from ..rules.position import Move, Position
from .board import Step, board_of, move_of, play
from .budget import Budget, OutOfBudgetError
from .judging import FEWEST_TO_BLAME
from .knots import knot_in_sight
from .odds import Odds, odds_of
from .preference import Preference, preferences
from .sample import Sample
from .spare_space import count_spare

_BUDGET = Budget(positions=27_000)
_EFFORT = 1500  # positions for each search
_GLANCE = 2500  # positions to find an arrangement that can be won; lost games spend them all
_SAMPLE, _DRAWING = 48, 7000  # the most arrangements, and the most positions to find them
_MARGIN = 1 / 24  # by which a less obvious move has to be better
_GAMBLE = 0.75  # odds below this are called one
_FEWEST_FOR_GAMBLE = 8


class Drawback(StrEnum):
    """Why a move was passed over."""

    KNOWN_LOSS = auto()  # the solver has told the player so, from the hidden cards
    LOSES = auto()  # for certain
    LOSES_SAMPLE = auto()
    RISKIER = auto()


@dataclass(frozen=True, slots=True)
class Suggestion:
    move: Move | None  # None if nothing helps, or if only splitting a pair does not lose
    passed_over: Move | None = None  # a move that looks at least as good
    drawback: Drawback | None = None
    is_gamble: bool = False
    is_forced: bool = False  # there is no other action


def suggest(position: Position) -> Move | None:
    return advise(position).move


def advise(position: Position, known_losses: Collection[Move] = ()) -> Suggestion:
    """The same for all positions that look alike. A review may have told of moves that lose."""
    board = board_of(position)
    preference = preferences(board, position.variant)
    if min(preference.values(), default=Preference.IDLE) > Preference.DEALS:
        return Suggestion(None)
    moves = {step: move_of(board, step) for step in preference}
    allowed = [step for step, move in moves.items() if move not in known_losses]
    if not allowed:
        return Suggestion(None, next(iter(moves.values())), Drawback.KNOWN_LOSS)
    hopeful = [step for step in allowed if not knot_in_sight(position, position.play(moves[step]))]
    if len(moves) == 1 or not hopeful:
        return Suggestion(moves[allowed[0]], is_forced=len(moves) == 1)

    sample = Sample(board, position.variant, _BUDGET, _EFFORT)
    obvious, choice, odds = _choose(sample, {step: preference[step] for step in hopeful})
    is_measured = odds.tried >= _FEWEST_FOR_GAMBLE or sample.is_exhaustive
    suggestion = Suggestion(
        None if preference[choice] is Preference.SPLITS_PAIR else moves[choice],
        is_gamble=is_measured and 0 < odds.share < _GAMBLE,
    )
    tempting = [step for step in moves if preference[step] <= preference[obvious]]
    if losing := [step for step in tempting if step not in hopeful]:
        # A move that a review has blamed is the one that the player has in mind.
        fatal = next((step for step in losing if step not in allowed), losing[0])
        drawback = Drawback.LOSES if fatal in allowed else Drawback.KNOWN_LOSS
        return replace(suggestion, passed_over=moves[fatal], drawback=drawback)
    if choice != obvious:
        drawback = _drawback(sample, obvious)
        if preference[obvious] < preference[choice] or drawback is not Drawback.RISKIER:
            return replace(suggestion, passed_over=moves[obvious], drawback=drawback)
    return suggestion


def _choose(sample: Sample, preference: dict[Step, Preference]) -> tuple[Step, Step, Odds]:
    """Gives the obvious step, the one to name, and its odds if the budget reached them."""
    with suppress(OutOfBudgetError):
        sample.draw(1, _GLANCE)
        sample.draw(_SAMPLE, _DRAWING if sample.winnable else 0)
    spare = cache(partial(count_spare, sample))
    first = min(preference.values())
    equals = [step for step in preference if preference[step] is first]
    choice = obvious = max(equals, key=spare)
    best = Odds()
    with suppress(OutOfBudgetError):
        best = plain = odds_of(sample, obvious)
        if plain.kept == plain.tried:
            return obvious, choice, plain
        helpful = [step for step in preference if preference[step] <= Preference.DEALS]
        idle = [step for step in preference if step not in helpful]
        for step in sorted(helpful, key=spare, reverse=True) + idle:
            if step == obvious or (step in idle and best.kept):
                continue
            # Spare spaces count between rivals, but never for odds below the obvious step's.
            margin = 0 if step in equals or not plain.kept else math.ceil(plain.tried * _MARGIN)
            to_beat = best.kept + spare(choice) - spare(step) if best.kept else 0
            if (odds := odds_of(sample, step, max(to_beat + 1, plain.kept + margin))).kept:
                choice, best = step, odds
    return obvious, choice, best


def _drawback(sample: Sample, step: Step) -> Drawback:
    with suppress(OutOfBudgetError):
        if all(sample.can_win(play(each, step)) is False for each in sample.winnable):
            if sample.is_exhaustive:
                return Drawback.LOSES
            if len(sample.winnable) >= FEWEST_TO_BLAME:
                return Drawback.LOSES_SAMPLE
    return Drawback.RISKIER
