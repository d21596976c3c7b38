"""What a win means, worked out from the player's records."""

from dataclasses import replace
from datetime import date

from ..game import days
from ..game.game import Game
from ..game.standing import WinSummary
from ..models import Result
from ..solver import Level
from .records import AS_BEGUN, Records, begun_after

WINS_FOR_NEXT_LEVEL = 3


def summarize_win(records: Records, game: Game, today: date, first_weekday: int) -> WinSummary:
    results = records.days(game.variant) if game.day else {}
    daily = WinSummary(
        week=days.week_of(game.day, results, today, first_weekday) if game.day else (),
        day_streak=days.streak_through(game.day, results) if game.day else 0,
    )
    other_wins = records.all().filter(result=Result.WON).exclude(key=game.key)
    won_at = records.all().filter(key=game.key).values("played_at")
    if other_wins.filter(played_at__gt=won_at).exists():
        return daily  # an old win, which did not earn what the record now shows

    games = records.of(game.variant)
    streak = games.filter(result=Result.WON).order_by(*AS_BEGUN)
    losses = games.filter(result=Result.LOST).order_by(*AS_BEGUN)
    if last_loss := losses.values_list(*AS_BEGUN).last():
        streak = streak.filter(begun_after(*last_loss))
    latest = list(streak.reverse().values_list("level", "helped")[:WINS_FOR_NEXT_LEVEL])
    is_in_streak = streak.filter(key=game.key).exists()
    return replace(
        daily,
        is_first=not other_wins.exists(),
        is_first_of_level=not other_wins.filter(level=game.level or "").exists(),
        streak=streak.count() if is_in_streak else 0,
        next_level=_next_level(game.level, latest) if is_in_streak and not game.day else None,
    )


def _next_level(level: Level | None, latest_wins: list[tuple[str, bool]]) -> Level | None:
    """Gives the level to offer after a few wins in a row at this level or above, none helped."""
    if level is None:
        return None
    this_and_above = list(Level)[list(Level).index(level) :]
    earned = sum(won_at in this_and_above and not helped for won_at, helped in latest_wins)
    return this_and_above[1] if earned == WINS_FOR_NEXT_LEVEL and this_and_above[1:] else None
