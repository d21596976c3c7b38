"""How often a separately written player wins each level, and how long a level takes to deal.

python -m benchmarks.levels [--variant V] [--deals N]
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial

from solitaire.game.dealer import DEALING_SECONDS
from solitaire.rules.deals import deal
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import GradedDeal, Level, first_of_level, grade
from tests.support.simulated_players import casual_player, game_of

from .stopwatch import Stopwatch

SEEDS = (1_000_000, 2_000_000)  # the levels were tuned on lower numbers
GAMES_PER_DEAL = 2


def dealt(variant: Variant, level: Level | None, count: int, watch: Stopwatch) -> list[GradedDeal]:
    rng = random.Random(f"{variant.key} {level}")
    seeds: Iterator[int] = iter(partial(rng.randint, *SEEDS), None)
    found = [
        watch.timed(first_of_level)(variant, level, seeds, DEALING_SECONDS) for _ in range(count)
    ]
    return [graded for graded in found if graded]


def report(variant: Variant, count: int) -> None:
    dealing, grading = Stopwatch(), Stopwatch()
    deals = dealt(variant, None, count, dealing)
    shares = Counter(grading.timed(grade)(variant, graded.seed) for graded in deals)
    print(f"{variant.name}\n  any level: dealt in {dealing}; graded in {grading}")
    player = casual_player(random.Random(variant.key))
    for level in Level:
        dealing = Stopwatch()
        starts = [deal(variant, graded.seed) for graded in dealt(variant, level, count, dealing)]
        wins = [game_of(player, start)[1].is_won for start in starts * GAMES_PER_DEAL]
        print(
            f"  {level}: {shares[level] / len(deals):.0%} of winnable deals; "
            f"the player wins {sum(wins) / len(wins):.1%} on {len(starts)} deals; "
            f"dealt in {dealing}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS)
    parser.add_argument("--deals", type=int, default=300, help="of each level; default: 300")
    options = parser.parse_args()
    for key in [options.variant] if options.variant else VARIANTS:
        report(VARIANTS[key], options.deals)


if __name__ == "__main__":
    main()
