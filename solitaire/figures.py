"""The figures on the stats page, from one query however many games there are."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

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


Row = tuple[str, str, str, bool]  # a game's variant, result, origin, and whether it was helped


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
    rows = list(records.all().order_by("id").values_list("variant", "result", "origin", "helped"))
    return [
        _figures(variant, [row for row in rows if row[0] == key])
        for key, variant in VARIANTS.items()
    ]


def _figures(variant: Variant, games: list[Row]) -> Figures:
    won, playing = Result.WON.value, Result.PLAYING.value
    # A game still on the table breaks no streak.
    wins = [result == won for _, result, _, _ in games if result != playing]
    streaks = [len(list(group)) if is_win else 0 for is_win, group in groupby(wins)] or [0]
    played_from = Counter(origin for _, _, origin, _ in games)
    won_from = Counter(origin for _, result, origin, _ in games if result == won)
    return Figures(
        variant,
        Tally(len(games), sum(wins)),
        current_streak=streaks[-1],
        best_streak=max(streaks),
        unhelped_wins=sum(result == won and not helped for _, result, _, helped in games),
        by_origin={
            label: Tally(played_from[origin], won_from[origin])
            for origin, label in ORIGIN_LABELS.items()
        },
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
