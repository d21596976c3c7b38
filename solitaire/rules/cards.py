"""A card is its place in a new deck: spades, hearts, clubs, diamonds, each Ace to King."""

from typing import TypeAlias

Card: TypeAlias = int

DECK = range(52)
RUN_LENGTH = 13
ACE, KING = 0, 12

RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("Ace", *RANK_LABELS[1:10], "Jack", "Queen", "King")
SUIT_NAMES = ("spades", "hearts", "clubs", "diamonds")
SUIT_SIGNS = "♠♥♣♦"


def rank_of(card: Card) -> int:
    return card % RUN_LENGTH


def suit_of(card: Card) -> int:
    return card // RUN_LENGTH


def king_of(suit: int) -> Card:
    return suit * RUN_LENGTH + KING


def parent_of(card: Card) -> Card | None:
    """The one card that this card lands on. A King has none."""
    return None if card % RUN_LENGTH == KING else card + 1


def short_name(card: Card) -> str:
    """Names a card as in "10♥"."""
    return RANK_LABELS[rank_of(card)] + SUIT_SIGNS[suit_of(card)]
