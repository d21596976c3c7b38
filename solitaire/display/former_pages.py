"""What a page from the release before `/play/` reads from each board, if it is still open.

It also reads the clock's `data-running`.
"""

import json

from django.http import HttpRequest

from ..game.game import Game
from ..rules.cards import DECK


def outlook(request: HttpRequest, game: Game) -> str:
    """Its `data-foresight`. With no steps in it, that page waits for the answer to an Undo."""
    if "intent" not in request.POST:  # it sends one with every action, and today's page never does
        return ""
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
