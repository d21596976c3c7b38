"""What Hint and the solver have said of one game, so that later answers agree with it."""

import zlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..rules.position import Move, Position
from ..solver import Judgement

MOST_MARKS = 120  # of each kind, the latest. A game by Hint alone takes about 50.


class Loss(NamedTuple):
    judgement: Judgement
    line: tuple[Move, ...]  # from the deal, ending with the losing move


@dataclass(frozen=True, slots=True)
class Told:
    hinted: tuple[int, ...] = ()  # the marks of moves that Hint named
    lost: tuple[int, ...] = ()  # and of positions that the solver called lost
    loss: Loss | None = None  # the first that was judged
    quiz: tuple[Move, ...] = ()  # the moves up to the losing one, until its review is solved

    def with_hint(self, before: Position, move: Move) -> "Told":
        return replace(self, hinted=_added(self.hinted, _mark(before, before.play(move))))

    def was_hinted(self, before: Position, move: Move) -> bool:
        return _mark(before, before.play(move)) in self.hinted

    def with_lost(self, position: Position) -> "Told":
        return replace(self, lost=_added(self.lost, _mark(position)))

    def is_lost(self, position: Position) -> bool:
        return _mark(position) in self.lost

    def with_judged(self, judgement: Judgement, line: tuple[Move, ...]) -> "Told":
        is_first = self.loss is None and judgement is not Judgement.UNKNOWN
        return replace(self, loss=Loss(judgement, line) if is_first else self.loss, quiz=line)


def _added(marks: tuple[int, ...], mark: int) -> tuple[int, ...]:
    return marks if mark in marks else (*marks, mark)[-MOST_MARKS:]


def _mark(*positions: Position) -> int:
    """Gives a checksum of positions. Saves hold these, so it must never change."""
    piles = (pile for position in positions for pile in position.likeness)
    return zlib.crc32(b"\xff".join(map(bytes, piles)))
