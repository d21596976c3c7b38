"""What "Where did it go wrong?" says of a casual player's lost games, and how soon.

python -m benchmarks.losses
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from solitaire.game.adviser import JUDGING_SECONDS, SEARCH_SECONDS
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.position import Move, Position
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import Blame, Judgement, first_winnable, judge, last_winnable

from .games import recorded
from .rivals import casual_player, game_of
from .stopwatch import Stopwatch

LOSSES = 200  # of each variant


def lost_games(variant: Variant) -> Iterator[tuple[Position, list[Move]]]:
    """Games of winnable deals that end with no legal move."""
    player, seeds = casual_player(random.Random(variant.key)), count(1)
    while found := first_winnable(variant, seeds, seconds=60):
        start = deal(variant, found[0])
        moves, end = game_of(player, start)
        if end.is_stuck:
            yield start, moves


def explain(start: Position, moves: list[Move]) -> tuple[int | None, Judgement]:
    """The index of the losing move, if that is certain, and the judgement on it."""
    positions = list(start.along(moves))
    turning = last_winnable(positions, 0, SEARCH_SECONDS)
    if turning.index is None or not turning.certain:
        return None, Judgement(Blame.UNKNOWN, 0, 0)
    return turning.index, judge(positions[turning.index], moves[turning.index], JUDGING_SECONDS)


def agreement() -> None:
    rows, watch, agreed = recorded("turning-points.csv"), Stopwatch(), 0
    for row in rows:
        start = deal(VARIANTS[row["variant"]], int(row["seed"]))
        index, judgement = watch.timed(explain)(start, list(parse_line(row["moves"])))
        agreed += (index, judgement.blame) == (int(row["losing_move"]) - 1, row["blame"])
    print(f"Recorded turning points: agrees with {agreed}/{len(rows)}; {watch}")


def main() -> None:
    agreement()
    for variant in VARIANTS.values():
        watch = Stopwatch()
        judgements = [
            watch.timed(explain)(*game)[1] for game in islice(lost_games(variant), LOSSES)
        ]
        blames = Counter(judgement.blame for judgement in judgements)
        knots = sum(judgement.knot is not None for judgement in judgements)
        counts = ", ".join(f"{blames[blame]} {blame}" for blame in Blame)
        print(f"{variant.name}: {counts}; {knots} with a knot; {watch}", flush=True)


if __name__ == "__main__":
    main()
