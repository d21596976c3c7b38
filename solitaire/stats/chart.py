"""The recent win rate, as a line."""

from dataclasses import dataclass

from ..game.standing import Tally

GAMES = 50
FEWEST_GAMES = 3
WINDOW = 10  # each point is the win rate over this many games
WIDTH, HEIGHT = 300, 56


@dataclass(frozen=True, slots=True)
class Chart:
    points: str  # for an SVG polyline
    first: Tally
    latest: Tally


def chart(wins: list[bool]) -> Chart | None:
    if len(wins) < FEWEST_GAMES:
        return None
    windows = [wins[max(0, end - WINDOW) : end] for end in range(1, len(wins) + 1)[-GAMES:]]
    rates = [Tally(len(window), sum(window)) for window in windows]
    step = WIDTH / (len(rates) - 1)
    points = " ".join(
        f"{at * step:.0f},{HEIGHT * (1 - rate.won / rate.played):.0f}"
        for at, rate in enumerate(rates)
    )
    return Chart(points, rates[0], rates[-1])
