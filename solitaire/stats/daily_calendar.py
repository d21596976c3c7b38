"""A month of one variant's daily deals, and how the player did at each."""

import calendar
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from ..display.words import first_weekday
from ..game.days import FIRST_DAY, FIRST_SHAPED_DAY, current_streak, described, parse_day
from ..game.standing import Day, DayResult


@dataclass(frozen=True, slots=True)
class Month:
    first: date
    weeks: list[list[Day | None]]  # None outside the month
    weekdays: list[date]  # any seven, for the headings
    previous: date | None
    next: date | None
    today: date
    streak: int  # days won in a row
    is_shaped: bool  # its weekdays have their levels
    shaped_from: date | None  # unless they all do


def month(asked: str, results: Mapping[date, DayResult], today: date) -> Month:
    """Lays out the month `asked` as YYYY-MM.

    Anything else, or a month with no deals, means this one.
    """
    first = parse_day(f"{asked}-01")
    last_day = max([today, *results])  # a link from further east can open tomorrow's deal
    if first is None or not FIRST_DAY <= first <= last_day:
        first = today.replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    weeks = calendar.Calendar(first_weekday()).monthdatescalendar(first.year, first.month)
    return Month(
        first,
        [
            [described(day, results, today) if day.month == first.month else None for day in week]
            for week in weeks
        ],
        weekdays=weeks[0],
        previous=first - timedelta(days=1) if first > FIRST_DAY else None,
        next=following if following <= last_day else None,
        today=today,
        streak=current_streak(results, today),
        is_shaped=following > FIRST_SHAPED_DAY,
        shaped_from=FIRST_SHAPED_DAY if first < FIRST_SHAPED_DAY else None,
    )
