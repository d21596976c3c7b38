"""A deal that is asked for by its number or its day."""

from dataclasses import replace
from datetime import date

from django.http import HttpRequest

from ..game import clock, dealer
from ..game.events import Arrived
from ..game.game import Game
from ..rules.variants import Variant
from ..storage import dailies
from ..storage.seat import Seat


def daily_game(request: HttpRequest, variant: Variant, day: date) -> Game:
    """Call it with no lock held."""
    found = dailies.daily_deal(request, variant, day)
    return replace(dealer.proved_game(variant, found, clock.now()), day=day)


def arrive(seat: Seat, linked: Game, now: int) -> tuple[Game, Arrived]:
    """Put a deal on the table, unless it is there already. No result changes.

    An earlier attempt at a daily deal carries on. One at any other deal is offered.
    """
    seat.forget_tally()
    previous, looked_at = seat.game, seat.find(seat.aside.looked_at())
    attempt = None
    if previous and previous.is_same_deal(linked) and not previous.is_won:
        game = previous
    else:
        attempt = seat.records.latest_attempt(linked)
        if attempt and linked.day and attempt.day == linked.day:
            game, attempt = attempt.taken_up(now), None
        else:
            is_waiting = looked_at and looked_at.is_same_deal(linked) and not looked_at.is_started
            game = looked_at if looked_at and is_waiting else linked
    game = seat.put(game.reached_by(linked))
    if attempt:
        seat.offer(attempt)
    asks_again = linked.day and not game.is_started
    return game, Arrived(
        is_new=not game.is_started,
        displaced_a_game=previous is not None
        and previous.is_under_way
        and previous.key != game.key,
        from_friend=linked.rival is not None,
        has_earlier_attempt=attempt is not None,
        won_before_in=seat.records.daily_win_seconds(game) if asks_again else None,
    )
