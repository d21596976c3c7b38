"""Proofs of loss that are simple enough to show a player."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..rules.cards import Card, parent_of, short_name
from ..rules.position import Position

_LONGEST_READABLE = 4


@dataclass(frozen=True, slots=True)
class Knot:
    cards: tuple[Card, ...]  # in the order that the sentence names them
    sentence: str


def find_knot(position: Position) -> Knot | None:
    """The shortest circle of cards that each wait for the next to move, if there is a short one."""
    if not position.variant.kings_only:
        return None  # an empty column would untie it
    hidden = {
        card
        for cards, count in zip(position.columns, position.face_down, strict=True)
        for card in cards[:count]
    }
    under = {upper: lower for cards in position.columns for lower, upper in pairwise(cards)}
    knots = [
        tuple(card for upper in circle for card in (upper, under[upper]))
        for circle in _circles(under)
        # A circle of one is a card on its parent, which is where it belongs if that is face up.
        if len(circle) > 1 or under[circle[0]] in hidden
    ]
    if not knots:
        return None
    cards = min(knots, key=lambda knot: (len(knot), len(hidden.intersection(knot)), knot))
    return Knot(cards, _sentence(cards))


def _circles(under: dict[Card, Card]) -> Iterator[list[Card]]:
    """Circles in which each card's parent lies directly under the next card."""
    cover: dict[Card | None, Card] = {lower: upper for upper, lower in under.items()}
    for first in under:
        circle = [first]
        while len(circle) <= _LONGEST_READABLE:
            blocker = cover.get(parent_of(circle[-1]))
            if blocker == first:
                yield circle
            if blocker is None or blocker == first:
                break
            circle.append(blocker)


def _sentence(cards: tuple[Card, ...]) -> str:
    names = [short_name(card) for card in cards]
    *others, last = map(" lies on ".join, zip(names[::2], names[1::2], strict=True))
    if not others:
        return f"{last}, which is face down and is its only place, so it can never move."
    nobody = "neither" if len(others) == 1 else "none of them"
    return f"{', '.join(others)} and {last}, so {nobody} can ever move."
