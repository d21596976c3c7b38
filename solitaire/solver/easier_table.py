"""The rules of an easier game. What cannot be won in it cannot be won at all.

The cards of a dealt reserve are free from the start and cover nothing. A card that moves onto its
parent builds no pile there, unless it is one of the `tracked` cards. docs/solver.md has the proofs.
"""

from collections.abc import Container
from dataclasses import dataclass
from typing import TypeAlias

from ..rules.cards import DECK, KING, Card
from ..rules.variants import Variant
from .board import ACES, DOWN, GAP, GAP_BYTE, KINGS, RESERVE, TURN_UP, Board

# The cards in the order that they move: onto the parent or, with TO_SPACE added, to a space.
Plan: TypeAlias = bytearray
TO_SPACE = 128

# What a card lies on, if not a card. A column's first card lies on GAP.
_NOTHING = 254  # in a reserve that is to be dealt, or in a finished run
_HELD = 253  # in an open reserve, where it takes no card
_EVERY_CARD = bytes(DECK)
_ALL_GONE = bytes([_NOTHING] * len(DECK))
_PARENTS = {ace: bytes(range(ace + 1, ace + KING + 1)) for ace in ACES}


@dataclass(slots=True)
class EasierTable:
    under: bytearray  # what each card lies on, with DOWN added while that is face down
    piles: bytearray  # the same, as far as it blocks moves: an untracked card moves onto GAP
    ends: list[int]  # the uncovered cards
    spaces: int  # how many columns are empty
    suits: int  # how many runs are still to finish
    plan: Plan  # the moves so far

    @classmethod
    def of(cls, board: Board, variant: Variant) -> "EasierTable":
        base = _HELD if variant.has_open_reserve else _NOTHING
        columns = [*board[:RESERVE], *[bytes([base, card]) for card in board[RESERVE]]]
        table = GAP_BYTE + GAP_BYTE.join(columns)
        cards = table.translate(TURN_UP)
        # A translation table is an array indexed by card, built in one call. Later entries win.
        lower_of = bytes.maketrans(_EVERY_CARD + cards[1:], _ALL_GONE + table[:-1])
        under = bytearray(lower_of[: len(DECK)])
        landing = columns if base == _NOTHING else board[:RESERVE]
        ends = [pile[-1] if pile else GAP for pile in landing]
        return cls(under, under.translate(TURN_UP), ends, 0, len(ACES.intersection(cards)), Plan())

    def copy(self) -> "EasierTable":
        return EasierTable(
            self.under[:], self.piles[:], self.ends[:], self.spaces, self.suits, self.plan[:]
        )

    def is_tied(self, card: Card) -> bool:
        """Whether the card is face down, or has its parent somewhere on top of it."""
        lower, piles = card + 1, self.piles
        while lower < DOWN and lower != card:
            lower = piles[lower]
        return lower == card or card + DOWN in self.under

    def may_take_space(self, card: Card) -> bool:
        """Whether the card is face up, not first in a column, and not on its face-up parent."""
        lower = self.under[card]
        return (
            lower < _NOTHING
            and (lower != card + 1 or card in KINGS)
            and card + DOWN not in self.under
        )

    def covers_hidden_card(self, card: Card) -> bool:
        """Whether moving the card would turn one up."""
        return DOWN <= self.under[card] < _HELD and card + DOWN not in self.under

    def move(self, card: Card, onto: int) -> None:
        """Put a card on its parent, with its pile, or on GAP for an empty column."""
        lower = self.piles[card]
        self.ends.insert(0, card if lower == _HELD else lower)
        self.under[card] = self.piles[card] = onto
        if onto == GAP:
            self.spaces -= 1
            self.plan.append(card + TO_SPACE)
        else:
            self.ends.remove(onto)
            self.plan.append(card)

    def make_harmless_moves(self, tracked: Container[Card]) -> None:
        """Finish runs and move untracked cards, which only ever enables other moves."""
        under, piles, plan, is_tied = self.under, self.piles, self.plan, self.is_tied
        moved = True
        while moved:
            moved = False
            ends, self.ends = self.ends, []
            for end in ends:
                # Each move uncovers one card, so follow that trail as far as it goes.
                while end < DOWN:
                    if end in ACES:
                        if not under.startswith(_PARENTS[end], end):
                            break
                        card = end + KING
                        under[card] = _NOTHING
                        self.suits -= 1
                    else:
                        card = end - 1
                        if card in tracked or is_tied(card):
                            break
                        under[card] = end
                        plan.append(card)
                    end = piles[card]
                    piles[card] = GAP
                    moved = True
                if end < DOWN:
                    self.ends.append(end)
                elif end == GAP:
                    self.spaces += 1
                elif end == _HELD:
                    self.ends.append(card)
