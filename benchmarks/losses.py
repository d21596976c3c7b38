"""What "Where did it go wrong?" says of a casual player's lost games, and how soon.

python -m benchmarks.losses
"""

import time
from collections import Counter
from itertools import islice

from solitaire.game.adviser import JUDGING_SECONDS, SEARCH_SECONDS
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.position import Move, Position
from solitaire.rules.variants import VARIANTS
from solitaire.solver import Assessment, Judgement, judge, last_winnable
from tests.support.games import recorded
from tests.support.simulated_players import lost_games

from .stopwatch import Stopwatch

LOSSES = 100  # of each variant


def explain(start: Position, moves: list[Move]) -> tuple[int | None, Assessment]:
    """Finds the index of the losing move, if that is certain, and judges that move."""
    deadline = time.monotonic() + JUDGING_SECONDS
    positions = list(start.along(moves))
    turning = last_winnable(positions, 0, SEARCH_SECONDS)
    if (index := turning.index) is None or not turning.certain:
        return None, Assessment()
    return index, judge(positions[index], moves[index], deadline - time.monotonic())


def agreement(name: str, column: str) -> None:
    rows, watch, agreed = recorded(name), Stopwatch(), 0
    for row in rows:
        start, moves = deal(VARIANTS[row["variant"]], int(row["seed"])), parse_line(row["moves"])
        index, found = watch.timed(explain)(start, list(moves))
        losing_move = int(row.get("losing_move", len(moves)))
        agreed += (index, getattr(found, column)) == (losing_move - 1, row[column])
    print(f"{name}: agrees with {agreed}/{len(rows)}; {watch}")


def main() -> None:
    agreement("turning-points.csv", "blame")
    agreement("odds.csv", "judgement")
    for variant in VARIANTS.values():
        watch = Stopwatch()
        games = islice(lost_games(variant), LOSSES)
        found = Counter(watch.timed(explain)(*game)[1].judgement for game in games)
        counts = ", ".join(f"{found[judgement]} {judgement}" for judgement in Judgement)
        print(f"{variant.name}: {counts}; {watch}", flush=True)


if __name__ == "__main__":
    main()
