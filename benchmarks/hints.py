"""How many winnable deals following Hint alone wins, beside the plain rule, and how fast it is.

python -m benchmarks.hints [--variant V] [--deals FIRST LAST]
"""

import argparse
from collections.abc import Callable
from functools import partial

from benchmarks.solver import spread, timed
from solitaire.rules.cards import KING, rank_of
from solitaire.rules.deals import deal
from solitaire.rules.position import DEAL, Move, Position
from solitaire.rules.variants import VARIANTS, Variant
from solitaire.solver import Budget, Verdict, solve, suggest

DEALS = {"scorpion": (2001, 6000), "easy": (1, 1000), "wasp": (1, 1000)}

Adviser = Callable[[Position], Move | None]


def plain_rule(position: Position) -> Move | None:
    """Complete a run, else turn a card, else make any move that helps, else deal the reserve."""
    places = position.destinations()
    placeable = _placeable(position)
    ranked = []
    for card, (column, *_) in places.items():
        after = position.play(Move(card, column))
        completes = len(after.runs) > len(position.runs)
        turns = sum(after.face_down) < sum(position.face_down)
        helps = card in placeable or rank_of(card) == KING or _placeable(after) - placeable - {card}
        if completes or turns or helps:
            ranked.append(((completes, turns), Move(card, column)))
    if ranked:
        return max(ranked, key=lambda entry: entry[0])[1]
    return DEAL if position.reserve else None


def _placeable(position: Position) -> set[int]:
    """The cards that can go onto their suit."""
    return {card for card, (best, *_) in position.destinations().items() if position.columns[best]}


def follow(adviser: Adviser, position: Position, seconds: list[float]) -> str:
    """How taking every piece of advice ends. The CPU time of each is added to `seconds`."""
    seen = set()
    while position not in seen:
        seen.add(position)
        move = timed(partial(adviser, position), seconds)
        if move is None:
            return "won" if position.is_won else "lost"
        position = position.play(move)
    return "circled"


def report(variant: Variant, first: int, last: int) -> None:
    deals = (deal(variant, seed) for seed in range(first, last + 1))
    budget = Budget(positions=200_000)
    winnable = [start for start in deals if solve(start, budget).verdict is Verdict.WINNABLE]
    print(f"{variant.name}, the {len(winnable)} winnable deals among {first}-{last}")
    for name, adviser in ("plain rule", plain_rule), ("Hint", suggest):
        seconds: list[float] = []
        endings = [follow(adviser, start, seconds) for start in winnable]
        won = endings.count("won")
        print(
            f"  {name}: won {won} ({won / len(winnable):.1%}), "
            f"circled in {endings.count('circled')}; {spread(seconds)}",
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
