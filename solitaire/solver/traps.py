"""The kinds of mistake that puzzles teach, and what the table shows of each."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from ..rules.position import DEAL, Move, Position
from .causes import dead_end_after, explain_dead_end, explain_move
from .claims import Claim, Explanation, Fact
from .knots import knot_in_sight
from .purposes import landing_of
from .risks import buried_by

_LONGEST_DEAD_END = 12  # positions that a player can be asked to look through
_DEPTH_OF_DEAL = 3  # a little harder to see than the shortest knot
_FILLS_SPACE = Claim(Fact.DEAL_FILLS_SPACE)


class Theme(StrEnum):
    BURIAL = auto()  # a card goes under the one that it needs
    KNOT = auto()  # cards then wait for each other in a circle
    SPACE = auto()  # the wrong card takes an empty column
    RESERVE = auto()  # it is dealt too soon, or a move spoils where it will land


class Flaw(NamedTuple):
    """What can be seen to be wrong with a move."""

    explanation: Explanation
    depth: int  # how hard it is to see: it grows with a knot's cards, or a dead end's positions


def flaw_of(before: Position, move: Move, better: Sequence[Move] = ()) -> Flaw | None:
    """A proof from the face-up cards that the move loses, or for the deal, what it would block."""
    if knot := knot_in_sight(before, before.play(move)):
        return Flaw(explain_move(before, move, knot), len(knot.cards) - 2)
    if move == DEAL:
        return _blocked_by_deal(before)
    if not (dead_end := dead_end_after(before, move, _LONGEST_DEAD_END)):
        return None
    movers = tuple(dict.fromkeys(card for each in dead_end for card in each.destinations()))
    ending = Claim(Fact.ONLY_MOVES, movers) if movers else Claim(Fact.NO_MOVES)
    match explain_dead_end(before, move, dead_end, better):
        case [Claim(Fact.BURIES, cards)]:
            return Flaw((Claim(Fact.RISKS_BURIAL, cards), ending), len(dead_end))
        case [Claim(Fact.TAKES_LAST_SPACE) as takes, *_]:
            return Flaw((takes, ending), len(dead_end))
    return Flaw((ending,), len(dead_end))


def theme_of(before: Position, move: Move) -> Theme:
    """The theme that is nearest to a losing move."""
    if move == DEAL:
        return Theme.RESERVE
    if not before.columns[move.column]:
        return Theme.SPACE
    after = before.play(move)
    if knot_in_sight(before, after):
        return Theme.KNOT
    if buried_by(before, move) or landing_of(before) == landing_of(after):
        return Theme.BURIAL
    return Theme.RESERVE


def _blocked_by_deal(before: Position) -> Flaw | None:
    """The places that the reserve would cover, for the cards that can go there now."""
    blocked = {
        column: card
        for card, (column, *_) in before.destinations().items()
        if column < len(before.reserve)
    }
    claims = [
        Claim(Fact.DEAL_BLOCKS, (card, card + 1)) if before.columns[column] else _FILLS_SPACE
        for column, card in sorted(blocked.items())
    ]
    return Flaw(tuple(dict.fromkeys(claims)), _DEPTH_OF_DEAL) if claims else None
