"""The days that have a daily deal."""

import re
from contextlib import suppress
from datetime import date

from django.utils import timezone

from .rules.spelling import SpellingError, quoted, tidy

FIRST_DAY = date(2026, 1, 1)


def today() -> date:
    return timezone.now().date()  # in UTC


def parse_day(text: str) -> date:
    """Today if the text is empty."""
    typed, day = tidy(text), None
    if not typed:
        return today()
    if match := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)\.?", typed):
        with suppress(ValueError):
            day = date(*map(int, match.groups()))
    allowed = f"Daily deals run from {FIRST_DAY} to today, {today()} (UTC)."
    if day is None:
        raise SpellingError(f"{quoted(typed)} is not a date written as YYYY-MM-DD. {allowed}")
    if day > today():
        raise SpellingError(f"{day} is in the future. {allowed}")
    if day < FIRST_DAY:
        raise SpellingError(f"{day} is before the first daily deal. {allowed}")
    return day
