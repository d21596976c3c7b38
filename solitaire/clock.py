"""Time played, in milliseconds."""

from dataclasses import dataclass

LONGEST_UNWATCHED_PAUSE_MS = 120_000


@dataclass(frozen=True, slots=True)
class Clock:
    elapsed: int = 0  # since the deal or the last restart
    total: int = 0  # across restarts
    read_at: int | None = None  # Unix time of the last reading, or None while stopped

    @property
    def is_running(self) -> bool:
        return self.read_at is not None

    def started(self, now: int) -> "Clock":
        return self if self.is_running else Clock(self.elapsed, self.total, now)

    def stopped(self) -> "Clock":
        return Clock(self.elapsed, self.total)

    def reset(self) -> "Clock":
        return Clock(0, self.total)

    def advanced(self, now: int, shown: int | None) -> "Clock":
        """Brought up to date.

        `shown` is the page's own clock, which stops while the page is hidden. It is believed as far
        as real time allows, and being a reading rather than a difference, it is safe to repeat.
        """
        if self.read_at is None:
            return self
        claimed = LONGEST_UNWATCHED_PAUSE_MS if shown is None else shown - self.elapsed
        passed = max(0, min(claimed, now - self.read_at))
        return Clock(self.elapsed + passed, self.total + passed, now)


def format_duration(seconds: int) -> str:
    hours, minutes = seconds // 3600, seconds // 60 % 60
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
