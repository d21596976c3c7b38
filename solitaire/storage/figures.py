"""The figures of the stats page. However long the record, only a few rows are in memory at once."""

from collections import Counter, deque
from dataclasses import dataclass

from django.db.models import Count

from ..game.game import Origin
from ..game.standing import Tally
from ..models import Result
from ..rules.variants import VARIANTS, Variant
from ..solver import Level
from .records import AS_BEGUN, Records

RECENT_RESULTS = 60


@dataclass(frozen=True, slots=True)
class Figures:
    """The figures of one variant. The tables leave out what is still empty."""

    current_streak: int
    best_streak: int
    clean_wins: int
    unhelped_wins: int
    by_level: dict[Level, Tally]
    by_origin: dict[Origin, Tally]
    recent: list[bool]  # whether each of the last decided games was won, the oldest first


def tallies(records: Records) -> dict[Variant, Tally]:
    return {variant: records.tally(variant) for variant in VARIANTS.values()}


def figures(records: Records, variant: Variant) -> Figures:
    games = records.of(variant)
    streak = best = 0
    recent: deque[bool] = deque(maxlen=RECENT_RESULTS)
    # A game that is neither won nor lost breaks no streak.
    decided = (
        games.exclude(result=Result.PLAYING).order_by(*AS_BEGUN).values_list("result", flat=True)
    )
    won = Result.WON.value
    for result in decided.iterator():
        recent.append(result == won)
        streak = streak + 1 if recent[-1] else 0
        best = max(best, streak)

    played: Counter[str] = Counter()
    wins: Counter[str] = Counter()  # by origin, by level, and of each kind
    kinds = games.values_list("result", "origin", "level", "is_clean", "helped")
    for result, origin, level, is_clean, helped, count in kinds.annotate(games=Count("*")):
        played.update({origin: count, level: count})
        if result == won:
            wins.update({origin: count, level: count})
            wins.update(clean=count * is_clean, unhelped=count * (not helped))
    return Figures(
        streak,
        best,
        wins["clean"],
        wins["unhelped"],
        {level: Tally(played[level], wins[level]) for level in Level if played[level]},
        {origin: Tally(played[origin], wins[origin]) for origin in Origin if played[origin]},
        list(recent),
    )
