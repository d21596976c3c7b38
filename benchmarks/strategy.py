"""Whether each piece of advice on the rules page wins more games than play without it.

python -m benchmarks.strategy [--variant V] [--deals COUNT]
"""

import argparse
import random
from collections.abc import Callable
from itertools import count, islice
from multiprocessing import Pool

from solitaire.rules.cards import ACE, rank_of
from solitaire.rules.deals import deal
from solitaire.rules.position import DEAL, Move, Position
from solitaire.rules.variants import VARIANTS
from solitaire.solver import Fact, flaw_of, purpose_of
from solitaire.solver.helpful_steps import helpful_moves
from solitaire.solver.knots import knot_in_sight
from solitaire.solver.risks import buried_by
from tests.support.simulated_players import game_of

from .hints import is_winnable

# A player makes any of the helpful moves that rank highest, and the deal ranks below them all.
Rank = Callable[[Position, Move], int]


def turns_card(position: Position, move: Move) -> bool:
    return position.play(move).face_down != position.face_down


def buries_for_good(position: Position, move: Move) -> bool:
    return bool(buried_by(position, move) and flaw_of(position, move))


def wastes_space(position: Position, move: Move) -> bool:
    if position.columns[move.column]:
        return False
    purpose = purpose_of(position, move)
    return purpose is None or purpose.fact is Fact.SEATS_KING


def ends_in_ace(position: Position, move: Move) -> bool:
    cards = position.play(move).columns[move.column]
    return bool(cards) and rank_of(cards[-1]) == ACE


RANKS: dict[str, Rank] = {
    "no advice": lambda position, move: 0,
    "turn hidden cards first": turns_card,
    "bury a card only with a way out": lambda position, move: not buries_for_good(position, move),
    "put off every burial": lambda position, move: not buried_by(position, move),
    "tie no knot": lambda position, move: not knot_in_sight(position, position.play(move)),
    "spend a space on a new move": lambda position, move: not wastes_space(position, move),
    "put off ending a column in an Ace": lambda position, move: not ends_in_ace(position, move),
}
# The chance of dealing at each move while there are others, for the player with no advice.
HASTE = {"deal at once": 1.0, "deal at a random time": 0.15}


def wins(start: Position, name: str, seed: int) -> bool:
    rng, rank = random.Random(seed), RANKS.get(name, RANKS["no advice"])

    def choose(position: Position) -> Move | None:
        moves = helpful_moves(position)
        if position.can_deal and (not moves or rng.random() < HASTE.get(name, 0)):
            return DEAL
        rng.shuffle(moves)
        return max(moves, key=lambda move: rank(position, move), default=None)

    return game_of(choose, start)[1].is_won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS, default="scorpion")
    parser.add_argument("--deals", type=int, default=4000, help="winnable ones, from deal 1")
    options = parser.parse_args()
    deals = (deal(VARIANTS[options.variant], seed) for seed in count(1))
    starts = list(islice(filter(is_winnable, deals), options.deals))
    with Pool() as pool:
        for name in [*RANKS, *HASTE]:
            games = pool.starmap(wins, ((start, name, at) for at, start in enumerate(starts)))
            print(f"{name}: won {sum(games) / len(games):.1%} of {len(games)}", flush=True)


if __name__ == "__main__":
    main()
