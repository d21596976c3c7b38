"""How following Hint alone fares on winnable deals, beside the plain rule, and how fast it is.

python -m benchmarks.hints [--variant V] [--deals FIRST LAST]
"""

import argparse
from collections import Counter
from multiprocessing import Pool

from solitaire.rules.deals import deal
from solitaire.rules.position import Move, Position
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import Budget, Judgement, Verdict, solve, suggest
from tests.support.simulated_players import game_of, plain_rule

from .losses import explain
from .stopwatch import Stopwatch

# A few hundred winnable ones of each variant, and 3,000 of Wasp. Tune on other deals.
DEALS = {
    "scorpion": (100_001, 103_400),
    "wasp": (100_001, 103_400),
    "easy": (100_001, 101_000),
    "wasp2": (100_001, 100_200),
    "mice": (100_001, 101_000),
}


def is_winnable(position: Position) -> bool:
    return solve(position, Budget(positions=200_000)).verdict is Verdict.WINNABLE


def ending(start: Position, moves: list[Move], end: Position) -> str:
    """How the game ended. For a loss, that is the judgement of the losing move."""
    if end.is_won:
        return "won"
    if suggest(end):
        return "circled"
    if is_winnable(end):
        return "gave up"
    return explain(start, moves)[1].judgement


def followed(start: Position) -> tuple[str, list[float]]:
    watch = Stopwatch()
    return ending(start, *game_of(watch.timed(suggest), start)), watch.seconds


def report(variant: Variant, first: int, last: int) -> None:
    starts = list(filter(is_winnable, (deal(variant, seed) for seed in range(first, last + 1))))
    print(f"{variant.name}, the {len(starts)} winnable deals among {first}-{last}")
    plain_wins = sum(game_of(plain_rule, start)[1].is_won for start in starts)
    print(f"  plain rule: won {plain_wins} ({plain_wins / len(starts):.1%})")
    with Pool() as pool:
        games = pool.map(followed, starts, chunksize=1)
    ends, watch = Counter(end for end, _ in games), Stopwatch()
    watch.seconds = [each for _, seconds in games for each in seconds]
    losses = ", ".join(f"{ends[judgement]} {judgement}" for judgement in Judgement)
    print(
        f"  Hint: won {ends['won']} ({ends['won'] / len(starts):.1%}); lost by {losses};"
        f" circled in {ends['circled']}, gave up a winnable game in {ends['gave up']}; {watch}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS)
    parser.add_argument("--deals", type=int, nargs=2, metavar=("FIRST", "LAST"))
    options = parser.parse_args()
    for key in [options.variant] if options.variant else VARIANTS:
        report(VARIANTS[key], *(options.deals or DEALS[key]))


if __name__ == "__main__":
    main()
