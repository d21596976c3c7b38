"""A deal played over and over as a person would, without peeking or Undo.

Every deal's level follows from these games, so any change to them regrades the deals.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..rules.cards import DECK, RUN_LENGTH, Card
from ..rules.variants import Variant
from .board import ACES, DOWN, KINGS, RESERVE, Board, ends_with_run
from .helpful_steps import helpful_steps
from .steps import open_reserve

_CARE = 0.65  # the share of moves at which the player looks for the best kind, and not just any
_UNSETTLED = ACES.union(card + DOWN for card in DECK)  # last cards that may set off a change

Draw = Callable[[], float]


def playouts(start: Board, variant: Variant, seed: int) -> Iterator[bool]:
    """Whether each of an endless series of games is won."""
    # Of the generator's methods, only this one is promised to repeat in every version of Python.
    draw = random.Random(seed).random
    first = Playout.of(start, variant)
    while True:
        yield first.copy().wins(draw)


@dataclass(slots=True)
class Playout:
    """A board that changes in place and keeps notes, as a rare level takes hundreds of games."""

    variant: Variant
    piles: list[bytes]
    held: bytes  # an open reserve
    undealt: bytes  # a reserve that is to be dealt
    child_shows: list[bool]  # for each card, whether the card that goes on it is face up
    lids: set[Card]  # the face-up cards that lie on a hidden one
    kings: set[Card]  # the face-up Kings that do not start a column

    @classmethod
    def of(cls, board: Board, variant: Variant) -> "Playout":
        piles, held = list(board[:RESERVE]), open_reserve(board, variant)
        child_shows = [False] * len(DECK)
        for card in b"".join(piles) + held:
            if card < DOWN and card not in KINGS:
                child_shows[card + 1] = True
        lids = {
            card
            for pile in piles
            if pile and pile[0] >= DOWN
            for lower, card in pairwise(pile)
            if card < DOWN <= lower
        }
        kings = set(KINGS).intersection(b"".join([pile[1:] for pile in piles]) + held)
        undealt = b"" if held else board[RESERVE]
        return cls(variant, piles, held, undealt, child_shows, lids, kings)

    def copy(self) -> "Playout":
        return Playout(
            self.variant,
            self.piles[:],
            self.held,
            self.undealt,
            self.child_shows[:],
            self.lids.copy(),
            self.kings.copy(),
        )

    def wins(self, draw: Draw) -> bool:
        while self.take_turn(draw):
            pass
        return not any(self.piles) and not self.held

    def take_turn(self, draw: Draw) -> bool:
        """Make a useful move, else deal the reserve. False if there is nothing left to do."""
        piles, child_shows, lids = self.piles, self.child_shows, self.lids
        cards = [
            pile[-1] - 1
            for pile in piles
            if pile and child_shows[pile[-1]] and pile[-1] - 1 not in pile
        ]
        careful = draw() < _CARE
        for_space = self._cards_for_space(cards, careful) if b"" in piles else ()
        cards += for_space
        if not cards:
            return self._deal()
        if careful and not lids.isdisjoint(cards):
            cards = [card for card in cards if card in lids]
        card = cards[int(draw() * len(cards))]
        self._move(card, piles.index(b"") if card in for_space else self._column_of(card + 1))
        return True

    def _cards_for_space(self, placeable: list[Card], careful: bool) -> list[Card]:
        """With care, a space goes to a King or turns a card, unless there is nothing else to do."""
        if self.variant.kings_only:
            return sorted(self.kings)
        cards = sorted(self.kings.union(self.lids).difference(placeable))
        if careful and (cards or placeable):
            return cards
        board = (*self.piles, self.held)
        steps = helpful_steps(board, self.variant)
        return [board[source][row] for source, row, target in steps if not board[target]]

    def _column_of(self, card: Card) -> int:
        """Where a face-up card lies, or RESERVE if in no column."""
        for pile in self.piles:
            if card in pile:
                return self.piles.index(pile)
        return RESERVE

    def _move(self, card: Card, target: int) -> None:
        piles, source = self.piles, self._column_of(card)
        self.lids.discard(card)
        self.kings.discard(card)
        if source == RESERVE:
            self.held = self.held.replace(bytes([card]), b"")
            self._lay(target, piles[target] + bytes([card]))
        else:
            pile = piles[source]
            row = pile.index(card)
            self._lay(target, piles[target] + pile[row:])
            self._lay(source, pile[:row])

    def _deal(self) -> bool:
        cards, self.undealt = self.undealt, b""
        for column, card in enumerate(cards):
            self._lay(column, self._with_new_card(self.piles[column], card))
        return bool(cards)

    def _lay(self, column: int, pile: bytes) -> None:
        """Put the pile in the column, less its finished runs and with its last card face up."""
        while pile and pile[-1] in _UNSETTLED:
            if pile[-1] >= DOWN:
                pile = self._with_new_card(pile[:-1], pile[-1] - DOWN)
                if len(pile) > 1:
                    self.lids.add(pile[-1])
            elif ends_with_run(pile):
                self.lids.discard(pile[-RUN_LENGTH])
                self.kings.discard(pile[-RUN_LENGTH])
                pile = pile[:-RUN_LENGTH]
            else:
                break
        self.piles[column] = pile

    def _with_new_card(self, pile: bytes, card: Card) -> bytes:
        if card not in KINGS:
            self.child_shows[card + 1] = True
        elif pile:
            self.kings.add(card)
        return pile + bytes([card])
