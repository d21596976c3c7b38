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
    places: tuple[int, ...] | None = None  # None if it is only a picture, as in a replay
    is_covered: bool = False
    band_end: Card | None = None  # the last card of the sequence that folds into this one

    @property
    def face(self) -> Face | None:
        return None if self.card is None else Face.of(self.card)

    @property
    def to(self) -> str:
        """One digit for each place, so column 10 is 0."""
        return "".join(str(column + 1)[-1] for column in self.places or ())

    @property
    def last_rank(self) -> str:
        return "" if self.band_end is None else Face.of(self.band_end).rank


class Column(NamedTuple):
    """From the two counts of rows, the stylesheet works out the strips and when to fold."""

    number: int
    cards: list[ShownCard]
    rows: str
    folded_rows: str
    slot_marks: str | None  # None unless it is empty and a card can be chosen for it


class Layout(NamedTuple):
    columns: list[Column]
    is_playable: bool
    is_stuck: bool
    has_open_reserve: bool
    open_reserve: list[ShownCard]
    hidden_reserve: range
    foundations: list[Face | None]
    foundations_label: str


class Choice(NamedTuple):
    """A card that can move, for the chooser."""

    face: Face
    columns: list[tuple[int | str, str]]  # the number, and what lies there


def lay_out(position: Position, marks: Marks = NO_MARKS, *, playable: bool = True) -> Layout:
    places = position.destinations() if playable else None
    kings: list[Face | None] = [Face.of(king_of(suit)) for suit in position.runs]
    foundations = kings + [None] * (RUNS_TO_WIN - len(kings))
    suits = [SUITS[suit] for suit in position.runs]
    suits += [LANDINGS["empty"]] * (RUNS_TO_WIN - len(suits))
    return Layout(
        columns=[_column(position, at, marks, places) for at in range(len(position.columns))],
        is_playable=playable,
        is_stuck=not places and position.is_stuck,
        has_open_reserve=position.variant.has_open_reserve,
        open_reserve=[
            ShownCard(card, marks.cards.get(card, ""), _places_of(card, places))
            for card in position.open_reserve
        ],
        hidden_reserve=range(len(position.reserve) if position.can_deal else 0),
        foundations=foundations,
        foundations_label=FOUNDATIONS.format(suits=with_commas(suits)),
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
    return Column(column + 1, shown, f"{rows:02}", f"{rows - len(inside):02}", slot_marks)


def _places_of(card: Card, places: _Places | None) -> tuple[int, ...] | None:
    return None if places is None else places.get(card, ())


def _sequences(covered: tuple[Card, ...]) -> tuple[set[Card], dict[Card, Card]]:
    """The cards that a tall column can fold away, and the last card of each band by its first."""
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
