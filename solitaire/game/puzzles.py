"""The book of puzzles. `solitaire/puzzles/generator.py` wrote it, and its numbers never change."""

import csv
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TextIO

from ..rules.deals import deal
from ..rules.notation import format_line, format_move, parse_line, parse_move
from ..rules.position import Move, Position
from ..rules.variants import VARIANTS, Variant
from ..solver import Theme
from .game import Line

BOOK = Path(__file__).with_name("puzzles.csv")
_COLUMNS = ("number", "variant", "seed", "theme", "moves", "trap", "safe")


@dataclass(frozen=True)
class Puzzle:
    number: int
    variant: Variant
    seed: int
    theme: Theme
    moves: Line  # from the deal to the puzzle
    trap: Move
    safe: tuple[Line, ...]  # between them, they pass through every position that is not spoiled

    @cached_property
    def start(self) -> Position:
        return deal(self.variant, self.seed).after(self.moves)

    @cached_property
    def solution(self) -> Line:
        """The shortest safe way."""
        ways = (line for line in self.safe if self.start.after(line).shows_more_than(self.start))
        return min(ways, key=len)

    def is_safe(self, position: Position) -> bool:
        """Whether a position that was reached from the start is on a safe way, or ends one."""
        return position.likeness in self._safe_likenesses

    @cached_property
    def _safe_likenesses(self) -> set[object]:
        return {each.likeness for line in self.safe for each in self.start.along(line)}


@cache
def book() -> dict[int, Puzzle]:
    with BOOK.open(encoding="ascii", newline="") as rows:
        return {int(row["number"]): _parse(row) for row in csv.DictReader(rows)}


def next_unsolved(
    solved: Container[int], *, after: int = 0, theme: Theme | None = None
) -> Puzzle | None:
    """Finds the next puzzle to solve. From the end of the book it goes round to the start."""
    in_turn = sorted(book().values(), key=lambda puzzle: puzzle.number <= after)
    fitting = (puzzle for puzzle in in_turn if theme in (None, puzzle.theme))
    return next((puzzle for puzzle in fitting if puzzle.number not in solved), None)


def write_book(puzzles: Iterable[Puzzle], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for each in puzzles:
        lines = (
            format_line(each.moves),
            format_move(each.trap),
            "/".join(map(format_line, each.safe)),
        )
        writer.writerow([each.number, each.variant.key, each.seed, each.theme, *lines])


def _parse(row: dict[str, str]) -> Puzzle:
    return Puzzle(
        int(row["number"]),
        VARIANTS[row["variant"]],
        int(row["seed"]),
        Theme(row["theme"]),
        parse_line(row["moves"]),
        parse_move(row["trap"]),
        tuple(map(parse_line, row["safe"].split("/"))),
    )
