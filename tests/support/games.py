"""Real games to play, from the recorded verdicts."""

import csv
import random
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from tests.support.client import Answer, Player
from tests.support.servers import CHECKOUT

# Every release plays these, so runs can be compared side by side.
COMPARABLE_VARIANTS = ("scorpion", "wasp", "easy")


class Deal(NamedTuple):
    variant: str
    seed: int
    line: list[str]  # wins it, if it is winnable


def recorded(name: str) -> list[dict[str, str]]:
    """Reads the rows of a table in tests/data."""
    return list(csv.DictReader((CHECKOUT / "tests/data" / name).read_text().splitlines()))


def deals(verdict: str, variants: tuple[str, ...] = COMPARABLE_VARIANTS) -> list[Deal]:
    return [
        Deal(row["variant"], int(row["seed"]), row["moves"].split())
        for row in recorded("verdicts.csv")
        if row["verdict"] == verdict and row["variant"] in variants
    ]


WINNABLE = deals("winnable")


def winnable_deals(shuffle: int) -> Iterator[Deal]:
    """Yields the winnable deals for ever, in the order that `shuffle` seeds."""
    return cycle(random.Random(shuffle).sample(WINNABLE, len(WINNABLE)))


def winning_play(player: Player, shuffle: int = 0) -> Iterator[Answer]:
    """Plays one move at each step, for ever, and opens the next deal when one is won."""
    for deal in winnable_deals(shuffle):
        player.open(deal.variant, deal.seed)
        yield from map(player.play, deal.line)
