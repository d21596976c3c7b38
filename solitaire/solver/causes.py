"""Why a position is lost, or a move loses, in claims that are true of the position shown."""

from collections.abc import Iterator
from itertools import pairwise

from ..rules.cards import DECK, Card, parent_of, suit_of
from ..rules.position import DEAL, Move, Position
from .claims import Claim, Explanation, Fact
from .knots import Knot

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


def explain_move(before: Position, move: Move, knot: Knot | None) -> Explanation:
    """What the face-up cards show of why a move loses: the knot that it ties, or a dead end."""
    if knot is None:
        claim = _dead_end(before, move)
        return (claim,) if claim else ()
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


def _dead_end(before: Position, move: Move) -> Claim | None:
    if move == DEAL or not (reachable := _all_that_follows(before, move)):
        return None
    if not before.columns[move.column] and all(all(each.columns) for each in reachable):
        return Claim(Fact.FILLS_LAST_SPACE)
    after = before.play(move)
    stranded = _face_up_with_parent(before).difference(*map(_in_place, reachable))
    for card in sorted(stranded):
        if _lies_under(after, card, card + 1) and not _lies_under(before, card, card + 1):
            return Claim(Fact.BURIES, (card, card + 1))
    if any(before.face_down):
        return Claim(Fact.NOTHING_TURNS)
    return Claim(Fact.NEVER_PLACED, (max(stranded), max(stranded) + 1)) if stranded else None


def _all_that_follows(before: Position, move: Move) -> set[Position]:
    """Nothing if an unseen card can come into play, or if there is too much."""
    queue = [before.play(move)]
    seen = set(queue)
    for position in queue:
        is_open = position.can_deal or position.face_down != before.face_down or position.is_won
        if is_open or len(seen) > _MOST_POSITIONS:
            return set()
        later = set(map(position.play, position.legal_moves())) - seen
        seen |= later
        queue += later
    return seen


def _face_up_with_parent(position: Position) -> set[Card]:
    shown = {card for at in range(len(position.columns)) for card in position.face_up(at)}
    shown.update(position.open_reserve)
    return {card for card in shown if parent_of(card) in shown}


def _in_place(position: Position) -> set[Card]:
    """The cards on their parents, and those that have left in a run."""
    pairs = [pair for cards in position.columns for pair in pairwise(cards)]
    gone = {card for card in DECK if suit_of(card) in position.runs}
    return gone | {upper for lower, upper in pairs if parent_of(upper) == lower}
