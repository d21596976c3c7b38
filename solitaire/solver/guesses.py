"""Boards that look the same to the player, with the unseen cards in some order."""

import math
import random
from collections.abc import Iterator

from ..rules.variants import Variant
from .board import DOWN, GAP_BYTE, RESERVE, TURN_UP, Board

_FACE_UP = bytes(range(DOWN))


def guesses(board: Board, variant: Variant, tries: int) -> Iterator[Board]:
    """Different guesses, which depend only on what the player can see."""
    hidden = _unseen_counts(board, variant)
    shown = [pile[count:] for pile, count in zip(board, hidden, strict=True)]
    # Sorting forgets where the cards were. Which ones are unseen is no secret.
    unseen = sorted(
        TURN_UP[code] + DOWN
        for pile, count in zip(board, hidden, strict=True)
        for code in pile[:count]
    )
    shuffler = random.Random(GAP_BYTE.join(shown))
    tried: set[bytes] = set()
    arrangements = count_arrangements(board, variant)
    for _ in range(tries):
        if len(tried) == arrangements:
            return
        shuffler.shuffle(unseen)
        piles, rest = [], bytes(unseen)
        if rest in tried:
            continue
        tried.add(rest)
        for count, cards in zip(hidden, shown, strict=True):
            piles.append(rest[:count] + cards)
            rest = rest[count:]
        yield (*piles[:RESERVE], piles[RESERVE].translate(TURN_UP))


def count_arrangements(board: Board, variant: Variant) -> int:
    return math.factorial(count_unseen(board, variant))


def count_unseen(board: Board, variant: Variant) -> int:
    """The sum of `_unseen_counts`, but quick enough for every step of a search."""
    face_down = len(b"".join(board).translate(None, _FACE_UP))
    return face_down if variant.has_open_reserve else face_down + len(board[RESERVE])


def _unseen_counts(board: Board, variant: Variant) -> list[int]:
    """For each column, then for the reserve."""
    hidden = [sum(code >= DOWN for code in pile) for pile in board[:RESERVE]]
    return [*hidden, 0 if variant.has_open_reserve else len(board[RESERVE])]
