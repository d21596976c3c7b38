"""Deleting a player's records, from every device that shows them."""

from django.http import HttpRequest

from ..game.events import Mishap
from ..models import DealtGame
from . import auth
from .records import Records
from .seat import Seat, seated
from .session_store import SessionStore


def reset_records(request: HttpRequest, records: Records) -> None:
    """With no lock held. Only this device keeps the game on its table."""
    records.delete_all()
    with seated(request) as seat:
        seat.forget_deleted_games()
    if records.account_id is None:
        return
    DealtGame.objects.filter(account=records.account_id).delete()

    def clear(device: SessionStore, held: Records) -> None:
        if held == records and device.session_key != request.session.session_key:
            _clear_table(Seat(device, held))

    auth.visit_devices(records.account_id, clear)


def _clear_table(seat: Seat) -> None:
    seat.forget_deleted_games()
    if seat.game and not seat.records.has(seat.game):  # else it was played during the reset
        if seat.game.is_under_way:
            seat.leave_mishap(Mishap.RESET)
        seat.take_game_away()
