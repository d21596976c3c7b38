"""The rules: which moves a position allows, and the position that each one leads to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from .cards import ACE, KING, RUN_LENGTH, Card, parent_of, rank_of, suit_of
from .variants import SCORPION, Variant

COLUMNS = SCORPION.columns  # for programs; a variant has its own
RUNS_TO_WIN = 4
NO_PLACE = "No place for that card right now."  # programs compare an error's text with it

_RUNS = tuple(
    tuple(range(suit * RUN_LENGTH + KING, suit * RUN_LENGTH - 1, -1)) for suit in range(4)
)


class Move(NamedTuple):
    """A card and the column that it goes to, counted from 0; or `DEAL`."""

    card: Card
    column: int


DEAL = Move(-1, -1)


class Objection(StrEnum):
    """Why a move is illegal. None of these gives a hidden card away."""

    NO_PLACE = auto()
    NOT_FACE_UP = auto()
    NO_SUCH_COLUMN = auto()
    SAME_COLUMN = auto()
    FIRST_CARD = auto()  # of a column, to an empty column
    NEEDS_KING = auto()  # the empty column does
    KING_NEEDS_SPACE = auto()
    WRONG_PARENT = auto()
    ALREADY_DEALT = auto()
    NOTHING_TO_DEAL = auto()  # the reserve is an open one


class IllegalMoveError(ValueError):
    """The rules forbid the move. `reason` says why, and `str` does for a log."""

    def __init__(self, *args: object, reason: Objection = Objection.NO_PLACE) -> None:
        super().__init__(*args or [f"illegal move: {reason.replace('_', ' ')}"])
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Position:
    variant: Variant
    columns: tuple[tuple[Card, ...], ...]  # first card first
    face_down: tuple[int, ...]  # how many of each column's first cards are hidden
    reserve: tuple[Card, ...]
    runs: tuple[int, ...] = ()  # the finished suits, in the order that they left

    @property
    def is_won(self) -> bool:
        return len(self.runs) == RUNS_TO_WIN

    @property
    def can_deal(self) -> bool:
        return bool(self.reserve) and not self.variant.has_open_reserve

    @property
    def open_reserve(self) -> tuple[Card, ...]:
        """The reserve cards that are face up."""
        return self.reserve if self.variant.has_open_reserve else ()

    @property
    def is_stuck(self) -> bool:
        return not (self.is_won or self.can_deal or self.destinations())

    @property
    def is_all_visible(self) -> bool:
        return not self.can_deal and not any(self.face_down)

    @property
    def likeness(self) -> tuple[tuple[Card, ...], ...]:
        """The piles, in one order for all positions that differ only in which column is which.

        Columns that the reserve is still to land on are not interchangeable. Saves hold checksums
        of these.
        """
        landing = len(self.reserve) if self.can_deal else 0
        return (*self.columns[:landing], *sorted(self.columns[landing:]), self.reserve)

    def shows_more_than(self, earlier: "Position") -> bool:
        """Whether a card has been turned up since then, or the reserve dealt."""
        return (self.face_down, self.can_deal) != (earlier.face_down, earlier.can_deal)

    def face_up(self, column: int) -> tuple[Card, ...]:
        return self.columns[column][self.face_down[column] :]

    def locate(self, card: Card) -> tuple[int, int] | None:
        """The column and row of a face-up card. A reserve card has none."""
        for column, cards in enumerate(self.columns):
            if card in cards:
                row = cards.index(card)
                return (column, row) if row >= self.face_down[column] else None
        return None

    def destinations(self) -> dict[Card, tuple[int, ...]]:
        """Each card that can move, with its columns, best first."""
        ends = {cards[-1]: column for column, cards in enumerate(self.columns) if cards}
        spaces = tuple(column for column, cards in enumerate(self.columns) if not cards)[::-1]
        found = {}
        for card, source, row in self._face_up_cards():
            parent = parent_of(card)
            places: tuple[int, ...] = ()
            if parent in ends and ends[parent] != source:
                places = (ends[parent],)
            if spaces and row != 0 and self.variant.takes_empty_column(card):
                places += spaces
            if places:
                found[card] = places
        return found

    def legal_moves(self) -> list[Move]:
        moves = [Move(card, to) for card, places in self.destinations().items() for to in places]
        return [*moves, DEAL] if self.can_deal else moves

    def best_move(self, card: Card) -> Move:
        """Onto the card's suit, else to the rightmost empty column."""
        places = self.destinations().get(card)
        if not places:
            raise IllegalMoveError(NO_PLACE, reason=Objection.NO_PLACE)
        return Move(card, places[0])

    def play(self, move: Move) -> "Position":
        if move == DEAL:
            return self._dealt()
        card, target = move
        columns = list(self.columns)
        if spot := self.locate(card):
            source, row = spot
            self._check(card, source, row, target)
            columns[target] += columns[source][row:]
            columns[source] = columns[source][:row]
            return self._settled(columns, (target, source), self.reserve)
        if card not in self.open_reserve:
            raise IllegalMoveError(reason=Objection.NOT_FACE_UP)
        self._check(card, None, None, target)
        columns[target] += (card,)
        return self._settled(columns, (target,), tuple(c for c in self.reserve if c != card))

    def after(self, moves: Iterable[Move]) -> "Position":
        position = self
        for move in moves:
            position = position.play(move)
        return position

    def along(self, moves: Iterable[Move]) -> Iterator["Position"]:
        """This position, then the one after each move."""
        position = self
        yield position
        for move in moves:
            position = position.play(move)
            yield position

    def _face_up_cards(self) -> Iterator[tuple[Card, int | None, int | None]]:
        """Each with its column and row, which are None in the reserve."""
        for column, cards in enumerate(self.columns):
            for row in range(self.face_down[column], len(cards)):
                yield cards[row], column, row
        for card in self.open_reserve:
            yield card, None, None

    def _check(self, card: Card, source: int | None, row: int | None, target: int) -> None:
        """Raise unless the face-up card, from that column and row, may go to the target."""
        if not 0 <= target < len(self.columns):
            raise IllegalMoveError(reason=Objection.NO_SUCH_COLUMN)
        if target == source:
            raise IllegalMoveError(reason=Objection.SAME_COLUMN)
        if cards := self.columns[target]:
            parent = parent_of(card)
            if parent is None:
                raise IllegalMoveError(reason=Objection.KING_NEEDS_SPACE)
            if parent != cards[-1]:
                raise IllegalMoveError(reason=Objection.WRONG_PARENT)
        elif row == 0:
            raise IllegalMoveError(reason=Objection.FIRST_CARD)
        elif not self.variant.takes_empty_column(card):
            raise IllegalMoveError(reason=Objection.NEEDS_KING)

    def _dealt(self) -> "Position":
        if self.variant.has_open_reserve:
            raise IllegalMoveError(reason=Objection.NOTHING_TO_DEAL)
        if not self.reserve:
            raise IllegalMoveError(reason=Objection.ALREADY_DEALT)
        columns = list(self.columns)
        for column, card in enumerate(self.reserve):
            columns[column] += (card,)
        return self._settled(columns, range(len(self.reserve)), reserve=())

    def _settled(
        self, columns: list[tuple[Card, ...]], changed: Iterable[int], reserve: tuple[Card, ...]
    ) -> "Position":
        """Turn up uncovered cards and send finished runs to the foundations."""
        face_down, runs = list(self.face_down), self.runs
        for column in changed:
            cards = columns[column]
            while cards:
                if face_down[column] == len(cards):
                    face_down[column] -= 1
                last = cards[-1]
                if (
                    rank_of(last) != ACE
                    or len(cards) - face_down[column] < RUN_LENGTH
                    or cards[-RUN_LENGTH:] != _RUNS[suit_of(last)]
                ):
                    break
                runs += (suit_of(last),)
                cards = cards[:-RUN_LENGTH]
            columns[column] = cards
        return Position(self.variant, tuple(columns), tuple(face_down), reserve, runs)
