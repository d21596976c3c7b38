"""The figures on the stats page, from one query however many games there are."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from .game import Origin
from .models import Result
from .records import Records, Tally
from .rules.variants import VARIANTS, Variant

CHART_GAMES = 50
CHART_WINDOW = 10  # each point is the win rate over this many games
CHART_WIDTH, CHART_HEIGHT = 300, 80
ORIGIN_LABELS = {
    Origin.WINNABLE: "Winnable-only deals",
    Origin.RANDOM: "Random deals",
    Origin.CHOSEN: "Deals opened by number",
}


class Played(NamedTuple):
    result: str
    origin: str
    helped: bool


@dataclass(frozen=True, slots=True)
class Chart:
    points: str  # for an SVG polyline
    games: int
    first: Tally
    latest: Tally


@dataclass(frozen=True, slots=True)
class Figures:
    variant: Variant
    tally: Tally
    current_streak: int
    best_streak: int
    unhelped_wins: int
    by_origin: dict[str, Tally]
    chart: Chart | None


def by_variant(records: Records) -> list[Figures]:
    games: dict[str, list[Played]] = {key: [] for key in VARIANTS}
    for variant, *game in records.all().order_by("id").values_list("variant", *Played._fields):
        games[variant].append(Played(*game))
    return [_figures(VARIANTS[key], played) for key, played in games.items()]


def _figures(variant: Variant, games: list[Played]) -> Figures:
    # A game still on the table breaks no streak.
    wins = [game.result == Result.WON for game in games if game.result != Result.PLAYING]
    streaks = [len(list(group)) if won else 0 for won, group in groupby(wins)] or [0]
    by_origin = {
        label: _tally([game.result == Result.WON for game in games if game.origin == origin])
        for origin, label in ORIGIN_LABELS.items()
    }
    return Figures(
        variant,
        Tally(len(games), sum(wins)),
        current_streak=streaks[-1],
        best_streak=max(streaks),
        unhelped_wins=sum(game.result == Result.WON and not game.helped for game in games),
        by_origin=by_origin,
        chart=_chart(wins),
    )


def _tally(wins: list[bool]) -> Tally:
    return Tally(len(wins), sum(wins))


def _chart(wins: list[bool]) -> Chart | None:
    if not wins:
        return None
    ends = range(1, len(wins) + 1)[-CHART_GAMES:]
    rates = [_tally(wins[max(0, end - CHART_WINDOW) : end]) for end in ends]
    line = rates * 2 if len(rates) == 1 else rates  # a line needs two points
    step = CHART_WIDTH / (len(line) - 1)
    points = " ".join(
        f"{at * step:.0f},{CHART_HEIGHT * (1 - rate.won / rate.played):.0f}"
        for at, rate in enumerate(line)
    )
    return Chart(points, len(rates), rates[0], rates[-1])
