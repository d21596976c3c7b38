"""The hint: the most helpful move, unless it loses however the unseen cards lie.

No hint takes a card off its face-up parent. So each card moves at most twice, to a space and then
onto its suit, and hints cannot go in a circle.
"""

from dataclasses import dataclass

from ..rules.position import Move, Position
from .board import board_of, move_of
from .helpful_steps import most_helpful_steps
from .knots import knot_in_sight
from .preference import Preference, preferences
from .veto import find_veto
from .voting import vote


@dataclass(frozen=True, slots=True)
class Suggestion:
    move: Move | None  # None if nothing helps, or if only splitting a pair does not lose
    passed_over: Move | None = None  # what would have been named, had it not lost
    is_proved: bool = False  # whether that loses for certain, and not only in a sample


def suggest(position: Position) -> Move | None:
    return advise(position).move


def advise(position: Position) -> Suggestion:
    """The same for all positions that look alike to the player."""
    board, variant = board_of(position), position.variant
    preference = preferences(board, variant)
    if all(kind > Preference.DEALS for kind in preference.values()):
        return Suggestion(None)
    favourites = vote(board, most_helpful_steps(board, variant), variant)
    steps = favourites + sorted(
        (step for step in preference if step not in favourites), key=preference.__getitem__
    )
    obvious = move_of(board, steps[0])
    untied = [
        step for step in steps if not knot_in_sight(position, position.play(move_of(board, step)))
    ]
    veto = find_veto(board, untied, variant) if untied and len(steps) > 1 else None
    if not untied or (veto and veto.survivor == len(untied)):
        return Suggestion(obvious)  # every move loses
    choice = untied[0]
    if veto and (veto.is_convincing or preference[untied[veto.survivor]] == preference[choice]):
        choice = untied[veto.survivor]
    move = None if preference[choice] is Preference.SPLITS_PAIR else move_of(board, choice)
    if steps[0] not in untied:
        return Suggestion(move, obvious, is_proved=True)
    if veto and veto.is_convincing and move != obvious:
        return Suggestion(move, obvious, veto.is_proved)
    return Suggestion(move)
