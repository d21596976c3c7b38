"""What "Where did it go wrong?" says of a casual player's lost games, and how soon.

python -m benchmarks.losses
"""

from collections import Counter
from itertools import islice

from solitaire.game.adviser import JUDGING_SECONDS, SEARCH_SECONDS
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.position import Move, Position
from solitaire.rules.variants import VARIANTS
from solitaire.solver import Blame, Judgement, judge, last_winnable
from tests.support.games import recorded
from tests.support.simulated_players import lost_games

from .stopwatch import Stopwatch

LOSSES = 200  # of each variant


def explain(start: Position, moves: list[Move]) -> tuple[int | None, Judgement]:
    """Finds the index of the losing move, if that is certain, and judges that move."""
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
