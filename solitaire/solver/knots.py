"""Proofs of loss that are simple enough to show a player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from ..rules.cards import ACE, Card, parent_of, rank_of, short_name
from ..rules.position import Position

_LONGEST_READABLE = 4

# Why a card cannot move: another card that has to move first, and the card that this one lies on.
Wait: TypeAlias = tuple[Card, Card]


@dataclass(frozen=True, slots=True)
class Knot:
    cards: tuple[Card, ...]  # in pairs: a card that can never move, then the one that it lies on
    sentence: str  # the same, for a log


def find_knot(position: Position) -> Knot | None:
    """The shortest circle of cards that each lie directly on the next one's parent, if short."""
    if not position.variant.kings_only:
        return None  # an empty column would untie it
    hidden = _hidden_cards(position)
    return _shortest(_waits_for_parents(position, hidden), hidden)


def knot_in_sight(before: Position, after: Position) -> Knot | None:
    """A knot that stands after a move, among cards that were face up before it.

    No move lays a card directly on another's parent. What it can do is carry a card's parent onto
    that card's own pile, so here a card of a pair may lie anywhere above the other.
    """
    if not before.variant.kings_only:
        return None
    unseen = _hidden_cards(before).union(before.reserve if before.can_deal else ())
    waits = [*_waits_for_parents(after, unseen), *_waits_under_parents(after)]
    return _shortest(
        [(card, wait) for card, wait in waits if unseen.isdisjoint((card, card + 1, *wait))], set()
    )


def _hidden_cards(position: Position) -> set[Card]:
    piles = zip(position.columns, position.face_down, strict=True)
    return {card for cards, count in piles for card in cards[:count]}


def _waits_for_parents(position: Position, hidden: set[Card]) -> Iterator[tuple[Card, Wait]]:
    """Each card whose parent is covered. On a face-up parent, a card is where it belongs."""
    for cards in position.columns:
        for lower, upper in pairwise(cards):
            if rank_of(lower) != ACE and (upper != lower - 1 or lower in hidden):
                yield lower - 1, (upper, lower)


def _waits_under_parents(position: Position) -> Iterator[tuple[Card, Wait]]:
    """Each card that has its parent on top of it, with only one card that could take that away."""
    for column in range(position.variant.columns):
        cards = position.face_up(column)
        for row, card in enumerate(cards):
            if (parent := parent_of(card)) in cards[row:]:
                between = pairwise(cards[row : cards.index(parent) + 1])
                movers = [upper for lower, upper in between if lower != parent_of(upper)]
                if len(movers) == 1:
                    yield card, (movers[0], card)


def _shortest(waits: Iterable[tuple[Card, Wait]], hidden: set[Card]) -> Knot | None:
    waits_of = defaultdict(list)
    for card, wait in waits:
        waits_of[card].append(wait)
    knots = [knot for first in waits_of for knot in _circles(waits_of, first, first, ())]
    if not knots:
        return None
    cards = min(knots, key=lambda knot: (len(knot), len(hidden.intersection(knot)), knot))
    return Knot(cards, _description(cards))


def _circles(
    waits_of: Mapping[Card, Sequence[Wait]], first: Card, card: Card, so_far: tuple[Card, ...]
) -> Iterator[tuple[Card, ...]]:
    """The ways in which waits lead on from the card back to the first."""
    for blocker, lower in waits_of.get(card, ()):
        cards = (*so_far, blocker, lower)
        if blocker == first:
            yield cards
        elif len(cards) < 2 * _LONGEST_READABLE:
            yield from _circles(waits_of, first, blocker, cards)


def _description(cards: tuple[Card, ...]) -> str:
    names = [short_name(card) for card in cards]
    pairs = ", ".join(map(" lies on ".join, zip(names[::2], names[1::2], strict=True)))
    return f"{pairs}: {'a circle of waits' if len(cards) > 2 else 'its own face-down parent'}"
