"""The hint: the most helpful move, unless it loses however the unseen cards lie.

No hint takes a card off its face-up parent. So each card moves at most twice, to a space and then
onto its suit, and hints cannot go in a circle.
"""

from dataclasses import dataclass

from ..rules.position import Move, Position
from .board import board_of, move_of
from .helpful_steps import helpful_steps
from .knots import knot_in_sight
from .preference import Preference, preferences
from .veto import find_veto
from .voting import vote


@dataclass(frozen=True, slots=True)
class Suggestion:
    move: Move | None  # None if nothing helps, or if only splitting a pair does not lose
    passed_over: Move | None = None  # a move that looks at least as good, but loses
    is_proved: bool = False  # whether that loses for certain, and not only in a sample


def suggest(position: Position) -> Move | None:
    return advise(position).move


def advise(position: Position, known_loss: Move | None = None) -> Suggestion:
    """The same for all positions that look alike. A review may have told of a move that loses."""
    board, variant = board_of(position), position.variant
    preference = preferences(board, variant)
    best = min(preference.values(), default=Preference.IDLE)
    if best > Preference.DEALS:
        return Suggestion(None)
    equals = [step for step in helpful_steps(board, variant) if preference[step] is best]
    favourites = vote(board, equals, variant)
    others = [step for step in preference if step not in favourites]
    steps = favourites + sorted(others, key=preference.__getitem__)
    moves = {step: move_of(board, step) for step in steps}
    fatal = [
        step
        for step, move in moves.items()
        if move == known_loss or knot_in_sight(position, position.play(move))
    ]
    hopeful = [step for step in steps if step not in fatal]
    veto = find_veto(board, hopeful, variant) if hopeful and len(steps) > 1 else None
    if not hopeful or (veto and veto.survivor == len(hopeful)):
        return Suggestion(moves[steps[0]])  # every move loses

    choice = hopeful[0]
    if veto and (veto.is_convincing or preference[hopeful[veto.survivor]] == preference[choice]):
        choice = hopeful[veto.survivor]
    move = None if preference[choice] is Preference.SPLITS_PAIR else moves[choice]
    if steps[0] not in (choice, *fatal) and veto and veto.is_convincing:
        return Suggestion(move, moves[steps[0]], veto.is_proved)
    if fatal and preference[fatal[0]] <= preference[choice]:
        return Suggestion(move, moves[fatal[0]], is_proved=True)
    return Suggestion(move)
