"""Writes the book of puzzles to standard output, the same each time.

python -m solitaire.puzzles.generator > solitaire/game/puzzles.csv
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count
from multiprocessing import Pool
from typing import NamedTuple

from ..game.game import Line
from ..game.puzzles import Puzzle, write_book
from ..rules.deals import deal
from ..rules.position import DEAL, Position
from ..rules.variants import SCORPION, VARIANTS, Variant
from ..solver import Theme
from ..solver.helpful_steps import helpful_moves
from .setting import FEWEST_FACE_DOWN, Setting, is_winnable, set_puzzle

FIRST_SEED = 1_000_001
WANTED = {
    "scorpion": {Theme.BURIAL: 48, Theme.KNOT: 18, Theme.SPACE: 44, Theme.RESERVE: 8},
    "easy": {Theme.BURIAL: 20, Theme.KNOT: 4, Theme.SPACE: 14},
    "mice": {Theme.BURIAL: 14, Theme.KNOT: 20, Theme.SPACE: 10},
    "wasp": {Theme.BURIAL: 12},
    "wasp2": {Theme.BURIAL: 8},
}
_GAMES_PER_DEAL = 3
_OTHER_RULES = 2  # add this much to a puzzle's subtlety, so that the book opens with Scorpion
_MOST_FORWARD, _APART = 25, 3  # places, to keep puzzles of one theme apart


class Find(NamedTuple):
    variant: Variant
    seed: int
    moves: Line
    setting: Setting


def find_puzzles(key: str, wanted: dict[Theme, int]) -> list[Find]:
    """Takes at most one from each deal in turn, until every theme has its number."""
    variant, missing, found = VARIANTS[key], Counter(wanted), []
    for seed in count(FIRST_SEED):
        if not missing:
            break
        for moves, position in _positions(variant, seed):
            if setting := set_puzzle(position, missing):
                found.append(Find(variant, seed, moves, setting))
                missing -= Counter([setting.theme])
                break
    return found


def _positions(variant: Variant, seed: int) -> Iterator[tuple[Line, Position]]:
    """Those of a few games of a winnable deal, played by helpful moves at random."""
    opening = deal(variant, seed)
    # Of the generator's methods, only this one is promised to repeat in every version of Python.
    draw, seen = random.Random(seed).random, set()
    for _ in range(_GAMES_PER_DEAL if is_winnable(opening) else 0):
        moves: Line = ()
        position = opening
        while sum(position.face_down) >= FEWEST_FACE_DOWN:
            if position not in seen:
                seen.add(position)
                yield moves, position
            choices = helpful_moves(position)
            if not (choices or position.can_deal):
                break
            move = choices[int(draw() * len(choices))] if choices else DEAL
            moves, position = (*moves, move), position.play(move)


def in_order(finds: list[Find]) -> list[Puzzle]:
    """Goes from plain to subtle, but brings a puzzle forward a little to vary the theme."""
    waiting = sorted(finds, key=_subtlety)
    puzzles: list[Puzzle] = []
    while waiting:
        recent = {each.theme for each in puzzles[-_APART:]}
        wanted = {*Theme} - recent if puzzles else {Theme.BURIAL}  # the book opens with a burial
        fitting = (find for find in waiting[:_MOST_FORWARD] if find.setting.theme in wanted)
        chosen = next(fitting, waiting[0])
        waiting.remove(chosen)
        variant, seed, moves, (theme, trap, safe, _) = chosen
        puzzles.append(Puzzle(len(puzzles) + 1, variant, seed, theme, moves, trap, safe))
    return puzzles


def _subtlety(find: Find) -> int:
    return find.setting.subtlety + _OTHER_RULES * (find.variant != SCORPION)


def main() -> None:
    with Pool() as pool:
        by_variant = pool.starmap(find_puzzles, WANTED.items(), chunksize=1)
    write_book(in_order([find for finds in by_variant for find in finds]), sys.stdout)


if __name__ == "__main__":
    main()
