"""Why a position is lost, or a move loses, in claims that are true of the position shown."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..rules.cards import DECK, Card, parent_of, suit_of
from ..rules.position import DEAL, Move, Position
from .claims import Claim, Explanation, Fact
from .knots import Knot
from .reachable import reachable_from
from .risks import buried_by, face_up_cards, tell_apart

_MOST_POSITIONS = 400  # of a dead end


def explain_knot(position: Position, knot: Knot | None) -> Explanation:
    """A knot that stands in the position. It may give hidden cards away."""
    if knot is None:
        return ()
    if len(knot.cards) == 2:
        return (Claim(Fact.ON_HIDDEN_PARENT, knot.cards),)
    waits = list(_waits(position, knot))
    hidden = tuple(card for card in knot.cards if position.locate(card) is None)
    face_down = [Claim(Fact.FACE_DOWN, hidden)] if hidden else []
    return (*waits, Claim(Fact.DEADLOCK, tuple(wait.cards[0] for wait in waits)), *face_down)


def explain_move(
    before: Position, move: Move, knot: Knot | None, better: Sequence[Move] = ()
) -> Explanation:
    """What the face-up cards show of why a move loses.

    That is its knot, its dead end, or a risk that the better way does not run.
    """
    if knot is None:
        reachable = [] if move == DEAL else dead_end_after(before, move)
        proof = explain_dead_end(before, move, reachable, better) if reachable else ()
        return proof or tell_apart(before, move, better)
    waits = list(_waits(before, knot))
    # The circle is told from the wait that the move brings about.
    first = max(range(len(waits)), key=lambda at: waits[at].fact is Fact.WOULD_BE_UNDER_PARENT)
    waits = waits[first:] + waits[:first]
    return (*waits, Claim(Fact.WOULD_DEADLOCK, tuple(wait.cards[0] for wait in waits)))


def _waits(shown: Position, knot: Knot) -> Iterator[Claim]:
    blockers, lowers = knot.cards[::2], knot.cards[1::2]
    for at, (blocker, lower) in enumerate(zip(blockers, lowers, strict=True)):
        card = blockers[at - 1]
        if lower != card:
            fact = Fact.COVERED
        elif _lies_under(shown, card, card + 1):
            fact = Fact.UNDER_PARENT
        else:
            fact = Fact.WOULD_BE_UNDER_PARENT
        yield Claim(fact, (card, card + 1, blocker))


def _lies_under(position: Position, card: Card, other: Card) -> bool:
    return any(other in cards[cards.index(card) :] for cards in position.columns if card in cards)


def explain_dead_end(
    before: Position, move: Move, reachable: list[Position], better: Sequence[Move]
) -> Explanation:
    """Why a move leads nowhere. `reachable` is its `dead_end_after`."""
    stranded = _face_up_with_parent(before).difference(*map(_in_place, reachable))
    ending: Explanation = ()
    if any(before.face_down):
        ending = (Claim(Fact.NOTHING_TURNS),)
    elif stranded:
        ending = (Claim(Fact.NEVER_PLACED, (max(stranded), max(stranded) + 1)),)
    if not before.columns[move.column] and all(all(each.columns) for each in reachable):
        return Claim(Fact.TAKES_LAST_SPACE, (move.card,)), *ending
    if buried := stranded & buried_by(before, move):
        # Of several, the one that matters is the one that the better way has to move.
        card = next((step.card for step in better if step.card in buried), min(buried))
        return (Claim(Fact.BURIES, (card, card + 1)),)
    return ending


def dead_end_after(before: Position, move: Move, most: int = _MOST_POSITIONS) -> list[Position]:
    """All that can follow, soonest first.

    Gives nothing if an unseen card can come into play, or there is too much.
    """
    found = []
    for position in reachable_from(before.play(move), most):
        if position.can_deal or position.face_down != before.face_down or position.is_won:
            return []
        found.append(position)
    return found if len(found) <= most else []


def _face_up_with_parent(position: Position) -> set[Card]:
    shown = face_up_cards(position)
    return {card for card in shown if parent_of(card) in shown}


def _in_place(position: Position) -> set[Card]:
    """The cards on their parents, and those that have left in a run."""
    gone = {card for card in DECK if suit_of(card) in position.runs}
    pairs = (pair for cards in position.columns for pair in pairwise(cards))
    return gone | {upper for lower, upper in pairs if parent_of(upper) == lower}
