"""The rules: which moves a position allows, and the position that each one leads to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .cards import ACE, KING, RUN_LENGTH, Card, full_name, parent_of, rank_of, suit_of
from .variants import Variant

COLUMNS = 7
RUNS_TO_WIN = 4
NO_PLACE = "No place for that card right now."

_RUNS = tuple(
    tuple(range(suit * RUN_LENGTH + KING, suit * RUN_LENGTH - 1, -1)) for suit in range(4)
)


class Move(NamedTuple):
    """A card and the column that it goes to, counted from 0; or `DEAL`."""

    card: Card
    column: int


DEAL = Move(-1, -1)


class IllegalMoveError(ValueError):
    """The rules forbid the move. The message is for the player and gives no hidden card away."""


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
    def is_stuck(self) -> bool:
        return not (self.is_won or self.reserve or self.destinations())

    @property
    def is_all_visible(self) -> bool:
        return not self.reserve and not any(self.face_down)

    def face_up(self, column: int) -> tuple[Card, ...]:
        return self.columns[column][self.face_down[column] :]

    def locate(self, card: Card) -> tuple[int, int] | None:
        """The column and row of a face-up card."""
        for column, cards in enumerate(self.columns):
            if card in cards:
                row = cards.index(card)
                return (column, row) if row >= self.face_down[column] else None
        return None

    def destinations(self) -> dict[Card, tuple[int, ...]]:
        """Each card that can move, with its columns, best first."""
        ends, empty = self._landing_places()
        return {
            cards[row]: places
            for column, cards in enumerate(self.columns)
            for row in range(self.face_down[column], len(cards))
            if (places := self._places(cards[row], column, row, ends, empty))
        }

    def legal_moves(self) -> list[Move]:
        moves = [Move(card, to) for card, places in self.destinations().items() for to in places]
        return [*moves, DEAL] if self.reserve else moves

    def best_move(self, card: Card) -> Move:
        """Onto the card's suit, else to the rightmost empty column."""
        spot = self.locate(card)
        places = self._places(card, *spot, *self._landing_places()) if spot else ()
        if not places:
            raise IllegalMoveError(NO_PLACE)
        return Move(card, places[0])

    def play(self, move: Move) -> "Position":
        columns = list(self.columns)
        if move == DEAL:
            if not self.reserve:
                raise IllegalMoveError("The reserve has already been dealt.")
            for column, card in enumerate(self.reserve):
                columns[column] += (card,)
            return self._settled(columns, range(len(self.reserve)), reserve=())

        spot = self.locate(move.card)
        if spot is None:
            raise IllegalMoveError("That card is not face up on the table.")
        source, row = spot
        if move.column not in self._places(move.card, source, row, *self._landing_places()):
            raise IllegalMoveError(self._objection(move, source, row))
        columns[move.column] += columns[source][row:]
        columns[source] = columns[source][:row]
        return self._settled(columns, (move.column, source), self.reserve)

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

    def _landing_places(self) -> tuple[dict[Card | None, int], tuple[int, ...]]:
        """The column that each last card ends, and the empty columns from the right."""
        ends: dict[Card | None, int] = {}
        empty: tuple[int, ...] = ()
        for column, cards in enumerate(self.columns):
            if cards:
                ends[cards[-1]] = column
            else:
                empty = (column, *empty)
        return ends, empty

    def _places(
        self,
        card: Card,
        column: int,
        row: int,
        ends: dict[Card | None, int],
        empty: tuple[int, ...],
    ) -> tuple[int, ...]:
        on_suit = ends.get(parent_of(card), column)
        places = () if on_suit == column else (on_suit,)
        if empty and row > 0 and (not self.variant.kings_only or rank_of(card) == KING):
            return places + empty
        return places

    def _objection(self, move: Move, source: int, row: int) -> str:
        if not 0 <= move.column < COLUMNS:
            return f"There is no column {move.column + 1}."
        if move.column == source:
            return f"The {full_name(move.card)} is already in column {source + 1}."
        if not self.columns[move.column]:
            if row == 0:
                return "The first card of a column never moves to an empty column."
            return "Only a King can move to an empty column."
        parent = parent_of(move.card)
        if parent is None:
            return "A King only moves to an empty column."
        return f"The {full_name(move.card)} only goes on the {full_name(parent)}."

    def _settled(
        self, columns: list[tuple[Card, ...]], changed: Iterable[int], reserve: tuple[Card, ...]
    ) -> "Position":
        """Turn up uncovered cards and send finished runs to the foundations."""
        face_down, runs = list(self.face_down), self.runs
        for column in changed:
            cards = columns[column]
            while cards:
                face_down[column] = min(face_down[column], len(cards) - 1)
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
