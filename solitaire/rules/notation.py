"""Cards and moves as text: `2C` is a card, `2C-2` and `deal` are moves."""

from collections.abc import Iterable

from .cards import Card
from .position import DEAL, Move
from .variants import MOST_COLUMNS, SCORPION, Variant

CARD_CODES = tuple(rank + suit for suit in "SHCD" for rank in "A23456789TJQK")

_CARDS = {code: card for card, code in enumerate(CARD_CODES)}
_COLUMNS = {str(column + 1): column for column in range(MOST_COLUMNS)}
_MOVES = {"deal": DEAL} | {
    f"{code}-{number}": Move(card, column)
    for code, card in _CARDS.items()
    for number, column in _COLUMNS.items()
}
_MOVE_CODES = {move: code for code, move in _MOVES.items()}


class NotationError(ValueError):
    """The text names no card, column or move. Whether a move is legal is another question."""


def parse_card(text: str) -> Card:
    code = text.strip().upper().replace("10", "T")
    if code not in _CARDS:
        raise NotationError("not a card (a rank and a suit, such as 2C or QH)")
    return _CARDS[code]


def parse_column(text: str, variant: Variant = SCORPION) -> int:
    """A column's number, where 0 is 10, as on the keyboard."""
    number = text.strip()
    column = _COLUMNS.get("10" if number == "0" else number)
    if column is None or column >= variant.columns:
        raise NotationError(f"not a column (1 to {variant.columns})")
    return column


def parse_move(text: str) -> Move:
    (move,) = _parse_moves([text])
    return move


def parse_line(text: str) -> tuple[Move, ...]:
    """Moves separated by spaces."""
    return _parse_moves(text.split())


def _parse_moves(codes: list[str]) -> tuple[Move, ...]:
    try:
        return tuple(map(_MOVES.__getitem__, codes))
    except KeyError as error:
        raise NotationError(f"{error}: not a move (such as 2C-2 or deal)") from None


def format_move(move: Move) -> str:
    return _MOVE_CODES[move]


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(_MOVE_CODES.__getitem__, moves))
