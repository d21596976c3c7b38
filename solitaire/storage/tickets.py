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


def issue(game: Game, account_id: int | None) -> str:
    """Signs an unplayed game.

    An account's ticket is good for nobody else, as its other devices may hold the same game.
    """
    save = saves.dump(game)
    return signing.Signer(salt=_SALT).sign_object([*(save[field] for field in _FIELDS), account_id])


def redeem(ticket: str, key: str, account_id: int | None) -> Game | None:
    try:
        values = signing.Signer(salt=_SALT).unsign_object(ticket)
    except signing.BadSignature:
        return None
    fields = dict(zip((*_FIELDS, "account"), values, strict=False))  # older tickets are shorter
    if fields.pop("account", None) not in (None, account_id):
        return None
    game = saves.load(saves.dump(Game.dealt(SCORPION, 0, 0)) | fields)
    return game if game and game.key == key else None
