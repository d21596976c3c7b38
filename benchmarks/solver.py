"""The solver's verdicts, speed and memory, on one core.

python -m benchmarks.solver
"""

import random
import resource
import sys
from collections import Counter
from collections.abc import Iterator

from solitaire.rules.deals import deal
from solitaire.rules.position import Move, Position
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import Budget, Verdict, finishing_line, solve
from solitaire.solver.survey import survey
from solitaire.solver.winnable_deals import POSITIONS_PER_DEAL

from .harness import percentile
from .stopwatch import Stopwatch, spread

SEEDS = range(1, 1001)
BUDGET = Budget(seconds=0.25)
TRIALS = 300

Lines = dict[int, tuple[Move, ...]]


def verdicts(variant: Variant) -> Lines:
    findings = list(survey(variant, SEEDS, BUDGET))
    counts = Counter(finding.solution.verdict for finding in findings)
    lines = {found.seed: found.solution.line for found in findings if found.solution.line}
    lengths = [len(line) for line in lines.values()]
    print(
        f"  verdicts: {', '.join(f'{counts[verdict]} {verdict}' for verdict in Verdict)}; "
        f"{spread([finding.seconds for finding in findings])}\n"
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
