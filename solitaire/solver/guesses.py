"""Boards that look the same to the player, with the unseen cards in some order."""

import random
from collections.abc import Iterator

from ..rules.variants import Variant
from .board import DOWN, GAP_BYTE, RESERVE, TURN_UP, Board


def guesses(board: Board, variant: Variant, tries: int) -> Iterator[Board]:
    """Different guesses, which depend only on what the player can see."""
    hidden = [sum(code >= DOWN for code in pile) for pile in board[:RESERVE]]
    hidden.append(0 if variant.has_open_reserve else len(board[RESERVE]))
    shown = [pile[count:] for pile, count in zip(board, hidden, strict=True)]
    # Sorting forgets where the cards were. Which ones are unseen is no secret.
    unseen = sorted(
        TURN_UP[code] + DOWN
        for pile, count in zip(board, hidden, strict=True)
        for code in pile[:count]
    )
    shuffler = random.Random(GAP_BYTE.join(shown))
    tried = set()
    for _ in range(tries):
        shuffler.shuffle(unseen)
        piles, rest = [], bytes(unseen)
        if rest in tried:
            continue
        tried.add(rest)
        for count, cards in zip(hidden, shown, strict=True):
            piles.append(rest[:count] + cards)
            rest = rest[count:]
        yield (*piles[:RESERVE], piles[RESERVE].translate(TURN_UP))
