"""Choosing deals. It searches, so call it without the session's lock."""

import hashlib
import random
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from itertools import count

from .adviser import SEARCH_SECONDS
from .game import Game, Origin, RefusalError
from .models import DailyDeal
from .rules.deals import MAX_DRAWN_SEED
from .rules.notation import format_line, parse_line
from .rules.position import Move
from .rules.variants import Variant
from .solver import first_winnable

_random = random.SystemRandom()


def new_game(variant: Variant, origin: Origin) -> Game:
    seeds = (_random.randint(1, MAX_DRAWN_SEED) for _ in count())
    found = first_winnable(variant, seeds, SEARCH_SECONDS) if origin is Origin.WINNABLE else None
    if found is None:
        # On an overloaded machine this is also a winnable deal's stand-in, under its true label.
        return Game.dealt(variant, next(seeds), Origin.RANDOM)
    return _proved(variant, *found)


def daily_game(variant: Variant, day: date) -> Game:
    daily = DailyDeal.objects.filter(variant=variant.key, day=day).first()
    if daily is None:
        found = first_winnable(variant, _daily_candidates(variant, day), SEARCH_SECONDS)
        if found is None:
            raise RefusalError("The server is too busy to find that day’s deal. Please try again.")
        daily, _ = DailyDeal.objects.get_or_create(
            variant=variant.key,
            day=day,
            defaults={"seed": found[0], "proof": format_line(found[1])},
        )
    return replace(_proved(variant, daily.seed, parse_line(daily.proof)), day=day)


def _daily_candidates(variant: Variant, day: date) -> Iterable[int]:
    for attempt in count():
        digest = hashlib.sha256(f"{variant.key} {day} {attempt}".encode()).digest()
        yield int.from_bytes(digest) % MAX_DRAWN_SEED + 1


def _proved(variant: Variant, seed: int, proof: tuple[Move, ...]) -> Game:
    return replace(Game.dealt(variant, seed, Origin.WINNABLE), proof=proof)
