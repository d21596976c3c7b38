"""What a player may see of a position: its columns and piles, and where each card can go."""

from functools import lru_cache
from itertools import repeat
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from ..rules.cards import SUIT_NAMES, Card, full_name, king_of, parent_of
from ..rules.notation import CARD_CODES
from ..rules.position import RUNS_TO_WIN, Position
from . import card_markup
from .fragments import fragment
from .marks import marks_of
from .notice import Notice

HIDDEN_CARDS_PER_ROW = 3  # face-down cards are packed tighter than face-up ones
FOUNDATIONS = "Foundations: {suits}"
LANDINGS = {"onCard": "on {name}", "empty": "empty"}  # what a pile or a column ends with

# For each card of a pile: its classes, if any; and where it can go, or None if it is a picture.
_Marks = tuple[str | None, ...]
_Places = tuple[tuple[int, ...] | None, ...]


class Choice(NamedTuple):
    """A card that can move, for the chooser."""

    code: str
    name: str
    face: SafeString
    columns: list[tuple[int | str, str]]  # the number, and what lies there


class Layout:
    """A position, drawn with the marks of a notice."""

    def __init__(self, position: Position, notice: Notice, *, playable: bool = True) -> None:
        self._position = position
        self._marks = marks_of(position, notice)
        self._places = position.destinations() if playable else None

    @property
    def has_moves(self) -> bool:
        return bool(self._places)

    def columns(self) -> SafeString:
        return SafeString("".join(map(self.column, range(self._position.variant.columns))))

    def column(self, column: int) -> SafeString:
        cards = self._position.columns[column]
        slot = None if cards or self._places is None else self._marks.slots.get(column, "")
        return _column(column + 1, self._position.face_down[column], *self._described(cards), slot)

    def reserve(self, *, can_finish: bool = False) -> SafeString:
        position = self._position
        open_cards = [
            card_markup.face_up(card, marks or "", False, None, places)
            for card, marks, places in zip(*self._described(position.open_reserve), strict=True)
        ]
        return fragment(
            "table/reserve.html",
            open_cards=SafeString("".join(open_cards)),
            is_open=position.variant.has_open_reserve,
            hidden=range(len(position.reserve) if position.can_deal else 0),
            is_playable=self._places is not None,
            can_finish=can_finish,
        )

    def foundations(self) -> SafeString:
        runs = self._position.runs
        unfinished = RUNS_TO_WIN - len(runs)
        suits = [SUIT_NAMES[suit] for suit in runs] + [LANDINGS["empty"]] * unfinished
        return fragment(
            "table/foundations.html",
            label=FOUNDATIONS.format(suits=", ".join(suits)),
            faces=(*(face(king_of(suit)) for suit in runs), *[""] * unfinished),
        )

    def _described(self, cards: tuple[Card, ...]) -> tuple[tuple[Card, ...], _Marks, _Places]:
        none = (None,) * len(cards)
        marks = tuple(map(self._marks.cards.get, cards)) if self._marks.cards else none
        places = none if self._places is None else tuple(map(self._places.get, cards, repeat(())))
        return cards, marks, places


@lru_cache(maxsize=1024)  # a move leaves most columns as they were
def _column(
    number: int,
    hidden: int,
    cards: tuple[Card, ...],
    marks: _Marks,
    places: _Places,
    slot_marks: str | None,
) -> SafeString:
    """From the two counts of rows, the stylesheet works out the strips and when to fold."""
    inside, bands = _sequences(cards[hidden:-1])
    markup = [card_markup.FACE_DOWN.format(marks=mark or "") for mark in marks[:hidden]]
    for row, card in enumerate(cards[hidden:], hidden):
        classes = (marks[row] or "") + " inside" * (card in inside)
        is_covered = card != cards[-1]
        markup.append(card_markup.face_up(card, classes, is_covered, bands.get(card), places[row]))
    if slot_marks is not None:
        markup.append(card_markup.SLOT.format(number=number, marks=slot_marks))
    rows = len(cards) - hidden + ceil(hidden / HIDDEN_CARDS_PER_ROW)
    return SafeString(
        card_markup.COLUMN.format(
            number=number, rows=rows, folded=rows - len(inside), cards="".join(markup)
        )
    )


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


def face(card: Card) -> SafeString:
    return SafeString(card_markup.face(card))


def choices(position: Position, wanted_columns: list[int]) -> list[Choice]:
    found = []
    for card, places in sorted(position.destinations().items()):
        offered = [(to + 1, _landing(position, to)) for to in places if to in wanted_columns]
        if offered:
            found.append(Choice(CARD_CODES[card], full_name(card), face(card), [*sorted(offered)]))
    return found


def _landing(position: Position, column: int) -> str:
    cards = position.columns[column]
    return LANDINGS["onCard"].format(name=full_name(cards[-1])) if cards else LANDINGS["empty"]
