"""Whether a losing move was a mistake, a needless risk or bad luck."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from ..rules.position import Move, Position
from .board import Step, board_of, play, step_of
from .budget import Budget, OutOfBudgetError
from .knots import Knot, knot_in_sight
from .odds import Odds, odds_of
from .preference import preferences
from .sample import Sample
from .ways import Way, follow, helpful_ways, moves_along

MOST_TRIED = 100  # of a move that has lost every time so far
FEWEST_TO_BLAME = 20  # a move that works 3 times in 10 loses this many less than once in 1,000
CLEARLY_BETTER = 0.25

_POSITIONS = 130_000
_SAMPLE, _DRAWING = 64, 16_000  # the most arrangements, and the most positions to find them
_FIRST_EFFORT = 3000  # positions for each search
_EFFORT_GROWTH = 4


class Blame(StrEnum):
    SEEN = auto()  # the move lost however the unseen cards lay
    HIDDEN = auto()  # it would have worked had they lain otherwise
    UNKNOWN = auto()


class Judgement(StrEnum):
    MISTAKE = auto()  # the blame is SEEN
    RISK = auto()  # a move that wins had clearly better odds
    LUCK = auto()  # none had
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Assessment:
    blame: Blame = Blame.UNKNOWN
    judgement: Judgement = Judgement.UNKNOWN
    odds: float = 0  # the losing move's
    better: tuple[Move, ...] = ()  # a way to the next card, whose first move wins
    better_odds: float = 0  # that move's, or 0 if they were not reached
    knot: Knot | None = None  # tied by the move, among cards that the player could see
    is_exhaustive: bool = False  # no arrangement was left out


def judge(before: Position, move: Move, seconds: float) -> Assessment:
    """Compare a losing move with those that win, by their odds.

    The clock can cut the evidence short, which gives UNKNOWN, but never changes a judgement.
    """
    board, knot = board_of(before), knot_in_sight(before, before.play(move))
    sample = Sample(board, before.variant, Budget(seconds, _POSITIONS), _FIRST_EFFORT)
    found = Assessment(Blame.SEEN, Judgement.MISTAKE, knot=knot) if knot else Assessment()
    with suppress(OutOfBudgetError):
        for fuller in _assessments(sample, step_of(board, move), found):
            found = fuller
    return found


def _assessments(sample: Sample, step: Step, found: Assessment) -> Iterator[Assessment]:
    """Each adds to the last, so that whatever was settled stands when the budget runs out."""
    if found.blame is Blame.UNKNOWN:
        blame = _blame(sample, step)
        judgement = Judgement.MISTAKE if blame is Blame.SEEN else Judgement.UNKNOWN
        yield (found := Assessment(blame, judgement, is_exhaustive=sample.is_exhaustive))
    sample.draw(_SAMPLE, _DRAWING)
    sample.draw(FEWEST_TO_BLAME)
    if found.blame is Blame.UNKNOWN or not _is_enough(sample):
        return
    is_gamble = found.blame is Blame.HIDDEN
    own = odds_of(sample, step) if is_gamble else Odds()
    found = replace(found, odds=own.share)
    clearly_more = own.kept + math.ceil(CLEARLY_BETTER * len(sample.winnable))
    for safer in _safer(sample, clearly_more):
        found = replace(found, better=moves_along(sample.board, safer.way), better_odds=safer.share)
        yield (found := replace(found, judgement=Judgement.RISK) if is_gamble else found)
    if is_gamble and not found.better:
        yield (found := replace(found, judgement=Judgement.LUCK))
        # A second look can try another of the solver's ways, but must not upset the judgement.
        best = max((odds for odds in _safer(sample, 1) if odds.kept < clearly_more), default=Odds())
        steps = best.way[:1] or _winning_steps(sample)
        way = _shortest_win(sample, steps) or best.way
        yield replace(found, better=moves_along(sample.board, way), better_odds=best.share)


def _winning_steps(sample: Sample) -> Iterator[Step]:
    """As the cards really lie."""
    steps = preferences(sample.board, sample.variant)
    return (step for step in steps if sample.can_win(play(sample.board, step)))


def _safer(sample: Sample, needed: int) -> Iterator[Odds]:
    """The odds of winning steps that keep at least so many, each better than the last."""
    steps = _winning_steps(sample)
    while needed <= len(sample.winnable) and (step := next(steps, None)):
        if (odds := odds_of(sample, step, needed)).kept:
            needed = odds.kept + 1
            yield odds


def _shortest_win(sample: Sample, steps: Iterable[Step]) -> Way:
    """A way to the next card that wins as the cards really lie, if a short one does."""
    board, variant = sample.board, sample.variant
    ways = [way for step in steps for way in helpful_ways(board, step, variant)]
    return next((way for way in sorted(ways, key=len) if sample.can_win(follow(board, way))), ())


def _blame(sample: Sample, step: Step) -> Blame:
    """Look for one arrangement that the step keeps."""
    for size in range(1, MOST_TRIED + 1):
        sample.draw(size)
        if any(sample.can_win(play(each, step)) for each in sample.winnable[size - 1 :]):
            return Blame.HIDDEN
    # Any that resisted might clear the player.
    doubtful = sample.winnable + sample.undecided
    while doubtful:
        verdicts = {each: sample.can_win(play(each, step)) for each in doubtful}
        if any(verdicts.values()):
            return Blame.HIDDEN
        if doubtful := [each for each, verdict in verdicts.items() if verdict is None]:
            sample.effort *= _EFFORT_GROWTH
    return Blame.SEEN if _is_enough(sample) else Blame.UNKNOWN


def _is_enough(sample: Sample) -> bool:
    return len(sample.winnable) >= (1 if sample.is_exhaustive else FEWEST_TO_BLAME)
