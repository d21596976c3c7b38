"""What a first game teaches, one tip at a time, and when the reserve first matters."""

from enum import StrEnum, auto

from ..rules.position import DEAL, Move, Position


class Tip(StrEnum):
    """In the order that they are shown."""

    SUIT = auto()  # a card goes on the next higher of its suit
    CARRY = auto()  # a buried card moves with all that lies on it
    SPACE = auto()  # what takes an empty column

    def is_done_by(self, before: Position, move: Move) -> bool:
        if move == DEAL:
            return False
        if self is Tip.CARRY:
            spot = before.locate(move.card)
            return spot is not None and before.columns[spot[0]][-1] != move.card
        # An empty column may be thirty moves away, so that tip does not wait for one.
        return self is Tip.SPACE or bool(before.columns[move.column])


class Topic(StrEnum):
    """Said once, when it first matters."""

    RESERVE = auto()
    MARKS = auto()  # those on the cards that can move have gone with the tips


def needs_reserve(position: Position) -> bool:
    """Whether dealing is all that is left, or a card of an open reserve can move."""
    movable = position.destinations()
    if position.can_deal:
        return not movable
    return any(card in movable for card in position.open_reserve)
