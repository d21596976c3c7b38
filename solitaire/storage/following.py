"""The table follows the account: `/` shows the game that was last played, on whichever device."""

from datetime import timedelta

from django.utils import timezone

from ..game import saves
from ..game.game import Game
from ..models import DealtGame, Result
from .seat import Seat

CLOCK_SKEW = timedelta(minutes=1)  # a time later than that was written by a wrong clock


def game_to_open(seat: Seat) -> Game | None:
    """If it is won, or there is none, a new deal is due."""
    records = seat.records
    own = seat.game or records.latest_in_progress()
    if records.account_id is None:
        return own

    since, until = seat.chosen_at, timezone.now() + CLOCK_SKEW
    played = records.last_played(since, until)
    dealt = DealtGame.objects.filter(
        account=records.account_id, dealt_at__range=(played.played_at if played else since, until)
    ).first()
    if dealt and (game := saves.load(dealt.data)):
        return seat.find(game.key) or game
    if played is None or (game := seat.find(played.key)) is None:
        return own
    if game.is_won:
        return own if own and not records.is_lost(own) else game
    was_left = played.result == Result.LOST and not game.position.is_stuck
    return own if was_left else game
