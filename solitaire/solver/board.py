"""Positions as byte strings, which Python slices, searches and hashes at the speed of C."""

from typing import TypeAlias

from ..rules.cards import ACE, DECK, KING, RUN_LENGTH, rank_of
from ..rules.position import DEAL, Move, Position

# The columns, then the reserve. A byte is a card, plus DOWN if it lies face down.
Board: TypeAlias = tuple[bytes, ...]
# A move as the column (or RESERVE) and row that it starts from, and the column that it goes to.
Step: TypeAlias = tuple[int, int, int]

DOWN = 64
GAP = 255  # stands between columns that are joined into one string
GAP_BYTE = bytes([GAP])
RESERVE = -1
DEAL_STEP: Step = (RESERVE, 0, RESERVE)

ACES = frozenset(card for card in DECK if rank_of(card) == ACE)
KINGS = tuple(card for card in DECK if rank_of(card) == KING)
TURN_UP = bytes(code - DOWN if code - DOWN in DECK else code for code in range(256))

_RUNS = tuple(bytes(range(king, king - RUN_LENGTH, -1)) for king in KINGS)


def board_of(position: Position) -> Board:
    columns = (
        bytes([card + DOWN for card in cards[:hidden]]) + bytes(cards[hidden:])
        if hidden
        else bytes(cards)
        for cards, hidden in zip(position.columns, position.face_down, strict=True)
    )
    return (*columns, bytes(position.reserve))


def move_of(board: Board, step: Step) -> Move:
    source, row, target = step
    return DEAL if target == RESERVE else Move(board[source][row], target)


def step_of(board: Board, move: Move) -> Step:
    if move == DEAL:
        return DEAL_STEP
    source = next((at for at, pile in enumerate(board[:RESERVE]) if move.card in pile), RESERVE)
    return source, board[source].index(move.card), move.column


def key_of(board: Board) -> bytes:
    """The same for undealt boards that differ only in the order of interchangeable columns."""
    dealt_on = len(board[RESERVE])
    return GAP_BYTE.join([*board[:dealt_on], *sorted(board[dealt_on:RESERVE])])


def play(board: Board, step: Step) -> Board:
    source, row, target = step
    piles = list(board)
    if source != RESERVE:
        piles[target] = _settled(board[target] + board[source][row:])
        piles[source] = _settled(board[source][:row])
    elif target != RESERVE:
        held = board[RESERVE]
        piles[target] = _settled(board[target] + held[row : row + 1])
        piles[RESERVE] = held[:row] + held[row + 1 :]
    else:
        for column, card in enumerate(board[RESERVE]):
            piles[column] = _settled(board[column] + bytes([card]))
        piles[RESERVE] = b""
    return tuple(piles)


def ends_with_run(pile: bytes) -> bool:
    return pile.endswith(_RUNS)


def _settled(pile: bytes) -> bytes:
    """The pile without its finished runs, and with its last card face up."""
    while pile.endswith(_RUNS):
        pile = pile[:-RUN_LENGTH]
    if pile and pile[-1] >= DOWN:
        return pile[:-1] + bytes([pile[-1] - DOWN])
    return pile
