"""The solver's verdicts, speed and memory, on one core.

python -m benchmarks.solver
"""

import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from solitaire.adviser import SEARCH_SECONDS
from solitaire.rules.deals import MAX_DRAWN_SEED, deal
from solitaire.rules.position import Move, Position
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import Budget, Verdict, finishing_line, first_winnable, last_winnable, solve
from solitaire.solver.survey import survey
from solitaire.solver.winnable_deals import POSITIONS_PER_DEAL

SEEDS = range(1, 1001)
BUDGET = Budget(seconds=0.25)
TRIALS = 300

Lines = dict[int, tuple[Move, ...]]
Result = TypeVar("Result")


def spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    marks = {"median": 0.5, "p95": 0.95, "p99": 0.99, "max": 1}
    return ", ".join(
        f"{name} {ordered[round(share * (len(ordered) - 1))] * 1000:.2f} ms"
        for name, share in marks.items()
    )


def timed(call: Callable[[], Result], seconds: list[float]) -> Result:
    """The call's result. Its CPU time is added to `seconds`."""
    started = time.process_time()
    result = call()
    seconds.append(time.process_time() - started)
    return result


def verdicts(variant: Variant) -> Lines:
    findings = list(survey(variant, SEEDS, BUDGET))
    counts = Counter(finding.solution.verdict for finding in findings)
    lines = {seed: solution.line for seed, solution, _ in findings if solution.line}
    lengths = sorted(map(len, lines.values()))
    print(
        f"  verdicts: {', '.join(f'{counts[verdict]} {verdict}' for verdict in Verdict)}; "
        f"{spread([finding.seconds for finding in findings])}\n"
        f"  lines: median {lengths[len(lengths) // 2]} moves, max {lengths[-1]}"
    )
    return lines


def new_deals(variant: Variant, lines: Lines, rng: random.Random) -> None:
    seeds = iter(partial(rng.randint, 1, MAX_DRAWN_SEED), None)
    seconds: list[float] = []
    for _ in range(TRIALS):
        timed(partial(first_winnable, variant, seeds, SEARCH_SECONDS), seconds)
    budget = Budget(positions=POSITIONS_PER_DEAL)
    offered = sum(bool(solve(deal(variant, seed), budget).line) for seed in lines)
    print(f"  new deal: can be any of {offered}/{len(lines)} winnable deals; {spread(seconds)}")


def strayed_games(variant: Variant, lines: Lines, rng: random.Random) -> Iterator[list[Position]]:
    """Games that follow a winning line for a while, and then make up to 40 random moves."""
    for seed in rng.choices(list(lines), k=TRIALS):
        game = list(deal(variant, seed).along(lines[seed][: rng.randrange(len(lines[seed]))]))
        for _ in range(40):
            if moves := game[-1].legal_moves():
                game.append(game[-1].play(rng.choice(moves)))
        yield game


def rewinds(games: list[list[Position]]) -> None:
    seconds: list[float] = []
    turnings = [timed(partial(last_winnable, game, 0, SEARCH_SECONDS), seconds) for game in games]
    certain = sum(turning.certain for turning in turnings)
    print(f"  rewind: certain in {certain}/{len(games)} games; {spread(seconds)}")


def finishes(source: str, positions: list[Position]) -> None:
    seconds: list[float] = []
    found = missed = 0
    for position in positions:
        if position.is_all_visible and not position.is_won:
            if timed(partial(finishing_line, position), seconds):
                found += 1
            elif solve(position, BUDGET).verdict is not Verdict.UNWINNABLE:
                missed += 1
    print(f"  auto-finish, {source}: finds {found}/{found + missed} wins; {spread(seconds)}")


def main() -> None:
    for variant in VARIANTS.values():
        print(variant.name, flush=True)
        rng = random.Random(variant.key)
        lines = verdicts(variant)
        new_deals(variant, lines, rng)
        games = list(strayed_games(variant, lines, rng))
        rewinds(games)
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
