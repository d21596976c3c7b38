"""The solver's verdicts, speed and memory, on one core.

python -m benchmarks.solver
"""

import random
import resource
import sys
from collections.abc import Iterator

from solitaire.rules.deals import deal
from solitaire.rules.position import Move, Position
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import Budget, Verdict, finishing_line, solve
from solitaire.solver.winnable_deals import POSITIONS_PER_DEAL
from tests.support.games import recorded

from .harness import percentile
from .stopwatch import Stopwatch

SECONDS = 0.25
BUDGET = Budget(positions=100_000)  # far more than fit in that time, whatever else the machine does
TRIALS = 300

Lines = dict[int, tuple[Move, ...]]


def verdicts(variant: Variant) -> Lines:
    expected = {
        int(row["seed"]): row["verdict"]
        for row in recorded("verdicts.csv")
        if row["variant"] == variant.key
    }
    watch = Stopwatch()
    found = {seed: watch.timed(solve)(deal(variant, seed), BUDGET) for seed in expected}
    in_time = sum(
        solution.verdict is not Verdict.UNKNOWN and seconds <= SECONDS
        for solution, seconds in zip(found.values(), watch.seconds, strict=True)
    )
    contradicted = sum(
        {found[seed].verdict, verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
        for seed, verdict in expected.items()
    )
    lines = {seed: solution.line for seed, solution in found.items() if solution.line}
    lengths = [len(line) for line in lines.values()]
    print(
        f"  verdicts: {in_time}/{len(found)} within {SECONDS} s, "
        f"{contradicted} against the recorded ones; {watch}\n"
        f"  lines: median {percentile(lengths, 50)} moves, max {max(lengths)}"
    )
    return lines


def new_deals(variant: Variant, lines: Lines) -> None:
    budget = Budget(positions=POSITIONS_PER_DEAL)
    offered = sum(bool(solve(deal(variant, seed), budget).line) for seed in lines)
    print(f"  new deal: can be any of {offered}/{len(lines)} winnable deals")


def strayed_games(variant: Variant, lines: Lines, rng: random.Random) -> Iterator[list[Position]]:
    """Games that follow a winning line for a while, and then make up to 40 random moves."""
    for seed in rng.choices(list(lines), k=TRIALS):
        game = list(deal(variant, seed).along(lines[seed][: rng.randrange(len(lines[seed]))]))
        for _ in range(40):
            if moves := game[-1].legal_moves():
                game.append(game[-1].play(rng.choice(moves)))
        yield game


def finishes(source: str, positions: list[Position]) -> None:
    watch = Stopwatch()
    found = missed = 0
    for position in positions:
        if position.is_all_visible and not position.is_won:
            if watch.timed(finishing_line)(position):
                found += 1
            elif solve(position, BUDGET).verdict is not Verdict.UNWINNABLE:
                missed += 1
    print(f"  auto-finish, {source}: finds {found}/{found + missed} wins; {watch}")


def main() -> None:
    for variant in VARIANTS.values():
        print(variant.name, flush=True)
        rng = random.Random(variant.key)
        lines = verdicts(variant)
        new_deals(variant, lines)
        games = list(strayed_games(variant, lines, rng))
        finishes("random play", [position for game in games for position in game[-40:]])
        finishes(
            "winning lines",
            [at for seed in list(lines)[:TRIALS] for at in deal(variant, seed).along(lines[seed])],
        )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"Peak memory of this process: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB"
    )


if __name__ == "__main__":
    main()
