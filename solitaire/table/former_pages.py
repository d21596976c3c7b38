"""What a page from the release before `/play/` reads from each board, if it is still open.

It also reads the clock's `data-running`. It sends an `intent` with every action, which today's
page never does.
"""

import json

from ..game.game import Game
from ..rules.cards import DECK


def outlook(game: Game) -> str:
    """Its `data-foresight`. With no steps in it, that page waits for the answer to an Undo."""
    variant = game.variant
    dealt = 0 if variant.has_open_reserve else variant.reserve_size
    return json.dumps(
        {
            "spaces": "".join(str(int(variant.takes_empty_column(card))) for card in DECK),
            "deal": [(0, 0, column + 1) for column in range(dealt)],
            "undos": game.cursor,
            "redos": len(game.moves) - game.cursor,
            "past": [],
            "future": [],
            "intent": game.intent,
        },
        separators=(",", ":"),
    )
