"""Deleting a player's records, from every device that shows them."""

from django.http import HttpRequest

from ..game.events import Mishap
from . import auth, current_game
from .player import Player, locked_player
from .records import Records
from .session_store import SessionStore


def reset_records(request: HttpRequest, records: Records) -> None:
    """Deletes the records. Only this device keeps the game on its table. Hold no lock."""
    records.delete_all()
    with locked_player(request) as player:
        current_game.forget_own_game(records)
        player.table.forget_deleted_games()
    if records.account_id is None:
        return

    def clear(device: SessionStore, held: Records) -> None:
        if held == records and device.session_key != request.session.session_key:
            _clear_table(Player(device, held))

    auth.visit_devices(records.account_id, clear)


def _clear_table(player: Player) -> None:
    player.table.forget_deleted_games()
    game = player.table.game
    if game and not player.records.has(game.key):  # else it was played during the reset
        if game.is_under_way:
            player.news.leave_mishap(Mishap.RESET)
        player.news.take()
        player.table.clear()
