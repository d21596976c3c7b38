"""Time played, in milliseconds."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

LONGEST_UNWATCHED_PAUSE_MS = 120_000


@dataclass(frozen=True, slots=True)
class Clock:
    elapsed: int = 0  # since the deal or the last restart
    total: int = 0  # across restarts
    read_at: int | None = None  # Unix time of the last reading, or None while stopped
    dealt_at: int = 0  # Unix time; no game has been played for longer than it has existed

    @property
    def is_running(self) -> bool:
        return self.read_at is not None

    def running_from(self, now: int) -> "Clock":
        return Clock(self.elapsed, self.total, now, self.dealt_at)

    def stopped(self) -> "Clock":
        return Clock(self.elapsed, self.total, None, self.dealt_at)

    def reset(self) -> "Clock":
        return Clock(0, self.total, None, self.dealt_at)

    def advanced(self, now: int, shown: int | None) -> "Clock":
        """Gives the clock with the time that has passed added.

        `shown` is the page's own clock, which stops while the page is hidden. Being a reading
        rather than a difference, it is safe to repeat, and to send late with others in a burst.
        """
        if self.read_at is None:
            return self
        if shown is None:
            passed = min(LONGEST_UNWATCHED_PAUSE_MS, now - self.read_at)
        else:
            passed = min(shown - self.elapsed, now - self.dealt_at - self.total)
        passed = max(passed, 0)
        return Clock(self.elapsed + passed, self.total + passed, now, self.dealt_at)


class Span(NamedTuple):
    """When the first and the last of some actions were made, in Unix time."""

    first: int
    last: int


def duration(seconds: int) -> str:
    """Writes a time as a clock shows it."""
    hours, minutes = seconds // 3600, seconds // 60 % 60
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def now() -> int:
    return int(time.time() * 1000)


def moment(unix_ms: int) -> datetime:
    return datetime.fromtimestamp(unix_ms / 1000, UTC)


def unix_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
