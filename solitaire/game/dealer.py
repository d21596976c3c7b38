"""Choosing deals. It searches, so call it with no lock held."""

import hashlib
import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import count

from ..rules.deals import MAX_DRAWN_SEED
from ..rules.variants import Variant
from ..solver import GradedDeal, Level, first_of_level
from .days import level_of
from .game import Game, Origin

# What New game may deal. "winnable" is any level.
KINDS_OF_DEAL = (*Level, Origin.WINNABLE, Origin.RANDOM)
FIRST_KIND = Level.GENTLE
DEALING_SECONDS = 3

_random = random.SystemRandom()


def new_game(variant: Variant, kind: str, now: int) -> Game:
    seeds = (_random.randint(1, MAX_DRAWN_SEED) for _ in count())
    if kind != Origin.RANDOM:
        level = None if kind == Origin.WINNABLE else Level(kind)
        if found := first_of_level(variant, level, seeds, DEALING_SECONDS):
            return proved_game(variant, found, now)
    # On an overloaded machine this is also a winnable deal's stand-in, under its true label.
    return Game.dealt(variant, next(seeds), now, Origin.RANDOM)


def proved_game(variant: Variant, found: GradedDeal, now: int) -> Game:
    game = Game.dealt(variant, found.seed, now, Origin.WINNABLE)
    return replace(game, proof=found.line, level=found.level)


def daily_deal(variant: Variant, day: date) -> GradedDeal | None:
    """Finds a day's deal, the same on every server. Gives None if this one is too slow just now."""
    return first_of_level(variant, level_of(day), _daily_candidates(variant, day), DEALING_SECONDS)


def _daily_candidates(variant: Variant, day: date) -> Iterator[int]:
    for attempt in count():
        digest = hashlib.sha256(f"{variant.key} {day} {attempt}".encode()).digest()
        yield int.from_bytes(digest) % MAX_DRAWN_SEED + 1
