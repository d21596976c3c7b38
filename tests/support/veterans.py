"""An account with a long record of games."""

from collections.abc import Mapping, Sequence

from tests.support.client import Player
from tests.support.servers import MANAGE, run_in_release


def veteran(
    port: int, environment: Mapping[str, str], games: int, manage: Sequence[str] = MANAGE
) -> Player:
    """Signs up a player, and fills the account with that many games.

    `manage` is the server's own release, since only its models fit its database.
    """
    player = Player(port)
    player.sign_up("veteran")
    fill = f"from tests.support.fill_records import fill; fill('veteran', {games})"
    run_in_release(manage, environment, fill)
    return player
