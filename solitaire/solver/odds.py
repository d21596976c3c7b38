"""A move's odds: the one measure behind Hint and the judgement of a loss."""

from collections.abc import Iterator
from typing import NamedTuple

from .board import Board, Step, play
from .sample import Sample
from .ways import Way, follow, helpful_ways, way_along


class Odds(NamedTuple):
    kept: int = 0  # the arrangements that can still be won when the next card shows
    tried: int = 0  # those that could be won before the move
    way: Way = ()  # to that card

    @property
    def share(self) -> float:
        return self.kept / self.tried if self.tried else 0


def odds_of(sample: Sample, step: Step, at_least: int = 1) -> Odds:
    """The odds of the best way that begins with the step. Below `at_least`, they count as none.

    The step alone would not do: one that shows no card may only put a guess off, and keep them all.
    """
    best = Odds(0, len(sample.winnable))
    ways = _ways(sample, step)
    while (needed := max(at_least, best.kept + 1)) <= best.tried and (way := next(ways, None)):
        if kept := _count_kept(sample, way, needed):
            best = Odds(kept, best.tried, way)
    return best


def _ways(sample: Sample, step: Step) -> Iterator[Way]:
    """The last is the solver's own, so a step has some odds if it keeps any arrangement at all."""
    board, variant = sample.board, sample.variant
    for way in helpful_ways(board, step, variant):
        yield way
        if len(way) == 1:
            return
    for arrangement in _hardest_first(sample):
        after = play(arrangement, step)
        if line := sample.find_win(after):
            yield (step, *way_along(after, line, variant))
            return


def _count_kept(sample: Sample, way: Way, needed: int) -> int:
    """Gives 0 as soon as fewer than are needed remain."""
    kept = len(sample.winnable)
    for arrangement in _hardest_first(sample):
        if not sample.can_win(follow(arrangement, way)):
            sample.losses[arrangement] += 1
            kept -= 1
            if kept < needed:
                return 0
    return kept


def _hardest_first(sample: Sample) -> list[Board]:
    """A loss is proved much sooner than a win is found, so this rejects a poor way cheaply."""
    return sorted(sample.winnable, key=sample.losses.__getitem__, reverse=True)
