"""The figures of the stats page. However long the record, only a few rows are in memory at once."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from functools import partial

from django.db.models import Count

from ..game.game import Origin
from ..game.standing import Tally
from ..models import Result
from ..rules.variants import VARIANTS, Variant
from ..solver import Judgement, Level
from .records import AS_BEGUN, Records

RECENT_RESULTS = 60
KEPT_JUDGEMENTS = (Judgement.MISTAKE, Judgement.RISK, Judgement.LUCK)


@dataclass(frozen=True, slots=True)
class Figures:
    """The figures of one variant. The tables leave out what is still empty."""

    current_streak: int
    best_streak: int
    clean_wins: int
    unhelped_wins: int
    by_level: dict[Level, Tally]
    by_origin: dict[Origin, Tally]
    # Whether each of the last decided games was won, the oldest first. A deal that the dealer did
    # not grade is under None, since it gets a level only by being won.
    recent: dict[Level | None, list[bool]]


def tallies(records: Records) -> dict[Variant, Tally]:
    return {variant: records.tally(variant) for variant in VARIANTS.values()}


def judgements(records: Records) -> dict[Judgement, int]:
    """Counts the reviewed losses of each kind, or gives nothing if there are none."""
    counts = dict(records.judged().values_list("judgement").annotate(games=Count("*")))
    return {kind: counts.get(kind, 0) for kind in KEPT_JUDGEMENTS if counts}


def figures(records: Records, variant: Variant) -> Figures:
    games = records.of(variant)
    streak = best = 0
    recent: defaultdict[str, deque[bool]] = defaultdict(partial(deque, maxlen=RECENT_RESULTS))
    # A game that is neither won nor lost breaks no streak.
    decided = games.exclude(result=Result.PLAYING).order_by(*AS_BEGUN)
    won, graded = Result.WON.value, Origin.WINNABLE.value
    for result, origin, level in decided.values_list("result", "origin", "level").iterator():
        recent[level if origin == graded else ""].append(result == won)
        streak = streak + 1 if result == won else 0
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
        {level: list(recent[level or ""]) for level in (*Level, None)},
    )
