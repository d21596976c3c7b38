"""The order in which a hint prefers the legal moves. No answer depends on an unseen card."""

from enum import IntEnum, auto

from ..rules.variants import Variant
from .board import DEAL_STEP, RESERVE, Board, Step
from .helpful_steps import completes_run, turns_card, worth_a_space
from .steps import distinct_spaces, splits_pair, steps_into, steps_onto_suit


class Preference(IntEnum):
    """The best comes first."""

    COMPLETES_RUN = auto()
    TURNS_CARD = auto()
    HELPS = auto()
    DEALS = auto()
    IDLE = auto()
    SPLITS_PAIR = auto()


def preferences(board: Board, variant: Variant) -> dict[Step, Preference]:
    """Every legal step, but only one of those that differ in an interchangeable space.

    The best comes first. Of equal steps that is one onto its suit, then one that empties a column.
    """
    steps = steps_onto_suit(board, variant) + steps_into(distinct_spaces(board), board, variant)
    found = {step: _preference(board, step, variant) for step in steps}
    if board[RESERVE] and not variant.has_open_reserve:
        found[DEAL_STEP] = Preference.DEALS
    order = sorted(found, key=lambda step: (found[step], not board[step[2]], step[1] > 0))
    return {step: found[step] for step in order}


def _preference(board: Board, step: Step, variant: Variant) -> Preference:
    if splits_pair(board, step):
        return Preference.SPLITS_PAIR
    if completes_run(board, step):
        return Preference.COMPLETES_RUN
    if turns_card(board, step):
        return Preference.TURNS_CARD
    if board[step[2]] or worth_a_space(board, step, variant):
        return Preference.HELPS
    return Preference.IDLE
