"""The days that have a daily deal."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta

from ..rules.spelling import tidy
from ..solver import Level
from .clock import moment
from .standing import Day, DayResult

FIRST_DAY = date(2026, 1, 1)
FIRST_SHAPED_DAY = date(2027, 1, 4)  # a Monday
_WEEK = (*[Level.GENTLE] * 2, *[Level.MEDIUM] * 3, *[Level.HARD] * 2)
_EARLIEST_ZONE = timedelta(hours=14)


def level_of(day: date) -> Level | None:
    """Gives the level that a day's deal is chosen for. Earlier days took any winnable deal."""
    return _WEEK[day.weekday()] if day >= FIRST_SHAPED_DAY else None


def last_day(now: int) -> date:
    """Gives the latest day that has begun anywhere, so that a link from further east opens."""
    return (moment(now) + _EARLIEST_ZONE).date()


def parse_day(text: str) -> date | None:
    """Parses a date written as YYYY-MM-DD, or gives None."""
    if match := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", tidy(text)):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    return None


def described(day: date, results: Mapping[date, DayResult], today: date) -> Day:
    unplayed = DayResult.UNPLAYED if FIRST_DAY <= day <= today else DayResult.FUTURE
    return Day(day, results.get(day, unplayed), day == today)


def week_of(
    day: date, results: Mapping[date, DayResult], today: date, first_weekday: int
) -> tuple[Day, ...]:
    first = day - timedelta((day.weekday() - first_weekday) % 7)
    return tuple(described(first + timedelta(days), results, today) for days in range(7))


def current_streak(results: Mapping[date, DayResult], today: date) -> int:
    """Counts the days won in a row.

    Yesterday's streak stands for as long as today can still be won.
    """
    is_won = results.get(today) is DayResult.WON
    return streak_through(today if is_won else today - timedelta(1), results)


def streak_through(day: date, results: Mapping[date, DayResult]) -> int:
    """Counts the days in a row that are won, around this one."""
    before, after = day, day + timedelta(1)
    while results.get(before) is DayResult.WON:
        before -= timedelta(1)
    while results.get(after) is DayResult.WON:
        after += timedelta(1)
    return (after - before).days - 1
