"""A game with no moves yet, in a signed line that its board carries.

Such a game has no row, and may be in no session: its page was prefetched, or many links were
opened since. With the ticket, the first move on that board still goes to that deal.
"""

from django.core import signing

from ..game import saves
from ..game.game import Game
from ..rules.variants import SCORPION

_SALT = "solitaire.ticket"
# The proof would give hidden cards away.
_FIELDS = (
    *("key", "variant", "seed", "origin", "level", "day", "rival"),
    *("clock", "clean", "helped", "board_revision"),
)


def issue(game: Game) -> str:
    save = saves.dump(game)
    return signing.Signer(salt=_SALT).sign_object([save[field] for field in _FIELDS])


def redeem(ticket: str, key: str) -> Game | None:
    try:
        values = signing.Signer(salt=_SALT).unsign_object(ticket)
    except signing.BadSignature:
        return None
    blank = saves.dump(Game.dealt(SCORPION, 0, 0))
    game = saves.load(blank | dict(zip(_FIELDS, values, strict=False)))
    return game if game and game.key == key else None
