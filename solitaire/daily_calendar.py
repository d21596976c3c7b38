"""A month of daily deals, and which of them a player has won."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from .days import FIRST_DAY, parse_day, today
from .models import Result
from .records import Records
from .rules.spelling import SpellingError
from .rules.variants import VARIANTS, Variant


class Day(NamedTuple):
    date: date
    is_open: bool  # it has a deal by now
    won: list[Variant]


@dataclass(frozen=True, slots=True)
class Month:
    first: date
    weeks: list[list[Day | None]]
    days_won: list[Day]
    previous: date | None
    next: date | None


def month(records: Records, asked: str) -> Month:
    """`asked` is YYYY-MM. Anything else, or a month with no deals, means this one."""
    try:
        first = parse_day(f"{asked}-01")
    except SpellingError:
        first = today().replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    rows = records.all().filter(result=Result.WON, day__gte=first, day__lt=following)
    wins = set(rows.values_list("day", "variant"))

    def describe(day: date) -> Day | None:
        won = [variant for variant in VARIANTS.values() if (day, variant.key) in wins]
        return Day(day, day <= today(), won) if day.month == first.month else None

    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    days = [[describe(day) for day in week] for week in weeks]
    return Month(
        first,
        days,
        days_won=[day for week in days for day in week if day and day.won],
        previous=first - timedelta(days=1) if first > FIRST_DAY else None,
        next=following if following <= today() else None,
    )
