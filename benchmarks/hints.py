"""How many winnable deals following Hint alone wins, beside the plain rule, and how fast it is.

python -m benchmarks.hints [--variant V] [--deals FIRST LAST]
"""

import argparse

from solitaire.rules.deals import deal
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import Budget, Verdict, solve, suggest

from .rivals import game_of, plain_rule
from .stopwatch import Stopwatch

DEALS = {"scorpion": (2001, 6000), "wasp2": (1, 400)}  # for a few hundred winnable ones
USUAL_DEALS = (1, 1000)


def report(variant: Variant, first: int, last: int) -> None:
    deals = (deal(variant, seed) for seed in range(first, last + 1))
    budget = Budget(positions=200_000)
    winnable = [start for start in deals if solve(start, budget).verdict is Verdict.WINNABLE]
    print(f"{variant.name}, the {len(winnable)} winnable deals among {first}-{last}")
    for name, adviser in ("plain rule", plain_rule), ("Hint", suggest):
        watch = Stopwatch()
        ends = [game_of(watch.timed(adviser), start)[1] for start in winnable]
        won = sum(end.is_won for end in ends)
        circled = sum(adviser(end) is not None for end in ends)
        print(
            f"  {name}: won {won} ({won / len(winnable):.1%}), circled in {circled}; {watch}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS)
    parser.add_argument("--deals", type=int, nargs=2, metavar=("FIRST", "LAST"))
    options = parser.parse_args()
    for key in [options.variant] if options.variant else VARIANTS:
        report(VARIANTS[key], *(options.deals or DEALS.get(key, USUAL_DEALS)))


if __name__ == "__main__":
    main()
