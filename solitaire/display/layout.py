"""What a player may see of a position, as data for the templates in `cards/`."""

from math import ceil
from typing import NamedTuple

from ..rules.cards import (
    RANK_LABELS,
    RANK_NAMES,
    SUIT_NAMES,
    SUIT_SIGNS,
    Card,
    king_of,
    parent_of,
    rank_of,
    short_name,
    suit_of,
)
from ..rules.notation import CARD_CODES
from ..rules.position import RUNS_TO_WIN, Position
from .card_names import SUITS, aloud, name_of
from .marks import NO_MARKS, Marks
from .words import FOUNDATIONS, LANDINGS, with_commas

HIDDEN_CARDS_PER_ROW = 3  # face-down cards are packed tighter than face-up ones
PIP_RANKS = range(10)

_Places = dict[Card, tuple[int, ...]]


class Face(NamedTuple):
    """What is printed on a card, and what it is called."""

    code: str
    name: str
    rank: str
    suit: str
    sign: str
    picture: str  # the id of its symbol in the sprite

    @classmethod
    def of(cls, card: Card) -> "Face":
        rank, suit = rank_of(card), suit_of(card)
        picture = f"{SUIT_NAMES[suit]}{rank + 1}" if rank in PIP_RANKS else RANK_NAMES[rank].lower()
        return cls(
            CARD_CODES[card],
            name_of(card),
            RANK_LABELS[rank],
            SUIT_NAMES[suit],
            SUIT_SIGNS[suit],
            picture,
        )


class ShownCard(NamedTuple):
    """All that a card's markup depends on."""

    card: Card | None  # None while it is face down
    marks: str  # classes, each after a space
    to: str | None = None  # the columns that it can move to. None if it is only a picture.
    is_covered: bool = False
    band_end: Card | None = None  # the last card of the sequence that folds into this one

    @property
    def face(self) -> Face | None:
        return None if self.card is None else Face.of(self.card)

    @property
    def last_rank(self) -> str:
        return "" if self.band_end is None else Face.of(self.band_end).rank


class Column(NamedTuple):
    """Its numbers are text, which a template need not localize.

    From the two counts of rows, the stylesheet works out the strips and when to fold.
    """

    number: str
    cards: list[ShownCard]
    rows: str
    folded_rows: str
    slot_marks: str | None  # None unless it is empty and a card can be chosen for it


class Reserve(NamedTuple):
    is_open: bool
    open_cards: tuple[ShownCard, ...]
    hidden_cards: range
    is_playable: bool


class Foundations(NamedTuple):
    runs: tuple[int, ...]  # the suit of each

    @property
    def kings(self) -> list[Face | None]:
        """The top card of each pile, or None for an empty one."""
        empty = [None] * (RUNS_TO_WIN - len(self.runs))
        return [*(Face.of(king_of(suit)) for suit in self.runs), *empty]

    @property
    def label(self) -> str:
        empty = [LANDINGS["empty"]] * (RUNS_TO_WIN - len(self.runs))
        return FOUNDATIONS.format(suits=with_commas([*(SUITS[s] for s in self.runs), *empty]))


class Layout(NamedTuple):
    columns: list[Column]
    reserve: Reserve
    foundations: Foundations
    is_stuck: bool


class Choice(NamedTuple):
    """A card that can move, for the chooser."""

    face: Face
    columns: list[tuple[int | str, str]]  # the number, and what lies there


def lay_out(position: Position, marks: Marks = NO_MARKS, *, playable: bool = True) -> Layout:
    places = position.destinations() if playable else None
    reserve = Reserve(
        is_open=position.variant.has_open_reserve,
        open_cards=tuple(
            ShownCard(card, marks.cards.get(card, ""), _places_of(card, places))
            for card in position.open_reserve
        ),
        hidden_cards=range(len(position.reserve) if position.can_deal else 0),
        is_playable=playable,
    )
    return Layout(
        columns=[_column(position, at, marks, places) for at in range(len(position.columns))],
        reserve=reserve,
        foundations=Foundations(position.runs),
        is_stuck=not places and position.is_stuck,
    )


def choices(position: Position, wanted_columns: list[int]) -> list[Choice]:
    found = []
    for card, places in sorted(position.destinations().items()):
        offered = [(to + 1, _landing(position, to)) for to in places if to in wanted_columns]
        if offered:
            found.append(Choice(Face.of(card), [*sorted(offered)]))
    return found


def _column(position: Position, column: int, marks: Marks, places: _Places | None) -> Column:
    cards, hidden = position.columns[column], position.face_down[column]
    inside, bands = _sequences(cards[hidden:-1])
    shown = [ShownCard(None, marks.cards.get(card, "")) for card in cards[:hidden]]
    for card in cards[hidden:]:
        classes = marks.cards.get(card, "") + " inside" * (card in inside)
        is_covered = card != cards[-1]
        shown.append(
            ShownCard(card, classes, _places_of(card, places), is_covered, bands.get(card))
        )
    rows = len(cards) - hidden + ceil(hidden / HIDDEN_CARDS_PER_ROW)
    slot_marks = None if cards or places is None else marks.slots.get(column, "")
    return Column(str(column + 1), shown, f"{rows:02}", f"{rows - len(inside):02}", slot_marks)


def _places_of(card: Card, places: _Places | None) -> str | None:
    """Writes the columns that a card can move to, one digit each, so column 10 is 0."""
    if places is None:
        return None
    return "".join(str(column + 1)[-1] for column in places[card]) if card in places else ""


def _sequences(covered: tuple[Card, ...]) -> tuple[set[Card], dict[Card, Card]]:
    """Finds the cards that a tall column can fold away, and each band's last by its first."""
    inside, bands = set(), {}
    for row, card in enumerate(covered):
        if not row or parent_of(card) != covered[row - 1]:
            first = card
        else:
            inside.add(card)
            bands[first] = card
    return inside, bands


def _landing(position: Position, column: int) -> str:
    cards = position.columns[column]
    if not cards:
        return str(LANDINGS["empty"])
    return aloud(LANDINGS["onCard"].format(card=short_name(cards[-1])))
