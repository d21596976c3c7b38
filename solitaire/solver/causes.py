"""Why a position is lost, or a move loses, in claims that are true of the position shown."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..rules.cards import DECK, Card, parent_of, suit_of
from ..rules.position import DEAL, Move, Position
from .claims import Claim, Explanation, Fact
from .knots import Knot
from .purposes import landing_of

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
        claim, risk = _dead_end(before, move), _distinct_risk(before, move, better)
        is_shared = claim == Claim(Fact.FILLS_LAST_SPACE) and risk and risk.fact is Fact.RISKS_TAKER
        claim = risk if is_shared else claim or risk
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
    if move == DEAL or not (reachable := dead_end_after(before, move)):
        return None
    if not before.columns[move.column] and all(all(each.columns) for each in reachable):
        return Claim(Fact.FILLS_LAST_SPACE)
    stranded = _face_up_with_parent(before).difference(*map(_in_place, reachable))
    if buried := stranded & buried_by(before, move):
        return Claim(Fact.BURIES, (min(buried), min(buried) + 1))
    if any(before.face_down):
        return Claim(Fact.NOTHING_TURNS)
    return Claim(Fact.NEVER_PLACED, (max(stranded), max(stranded) + 1)) if stranded else None


def _distinct_risk(before: Position, move: Move, better: Sequence[Move]) -> Claim | None:
    """What best tells the move from the better way: a risk that only it runs, or its timing."""
    steps = zip(before.along(better), better, strict=False)
    shared = {claim for step in steps for claim in _risks(*step)}
    own = [claim for claim in _risks(before, move) if claim not in shared]
    if own and own[0].fact is Fact.RISKS_SPACE and any(c.fact is Fact.RISKS_SPACE for c in shared):
        return Claim(Fact.RISKS_TAKER, (move.card,))
    is_weak = not own or own[0].fact in (Fact.RISKS_LANDING, Fact.RISKS_LOAD)
    if is_weak and any(later.card == move.card for later in better[1:]):
        return Claim(Fact.RISKS_HASTE)
    return own[0] if own else None


def _risks(before: Position, move: Move) -> Iterator[Claim]:
    """A move can do harm only by the space that it takes, the pile that it builds, or the deal."""
    landing = landing_of(before)
    if move == DEAL:
        covered = tuple(card for cards in landing for card in cards)
        yield Claim(Fact.DEAL_COVERS, covered) if all(landing) else Claim(Fact.DEAL_FILLS_SPACE)
        return
    target = before.face_up(move.column)
    if not target:
        yield Claim(Fact.RISKS_SPACE, (move.card,))
    for buried in sorted(buried_by(before, move)):
        yield Claim(Fact.RISKS_BURIAL, (buried, buried + 1))
    bearer = next((card for card in reversed(target) if card not in _on_parents(target)), None)
    for cards in _buried_later(before, move, bearer):
        yield Claim(Fact.RISKS_LATER_BURIAL, cards)
    if landing_of(before.play(move)) != landing:
        yield Claim(Fact.RISKS_LANDING)
    if bearer is not None and parent_of(bearer) is not None:
        yield Claim(Fact.RISKS_LOAD, (bearer,))


def _carried_by(before: Position, move: Move) -> tuple[Card, ...]:
    source, row = before.locate(move.card) or (None, 0)
    return (move.card,) if source is None else before.columns[source][row:]


def buried_by(before: Position, move: Move) -> set[Card]:
    """The face-up cards of the target column whose parents the move brings."""
    carried = _carried_by(before, move)
    return {card for card in before.face_up(move.column) if parent_of(card) in carried}


def _buried_later(before: Position, move: Move, bearer: Card | None) -> Iterator[tuple[Card, ...]]:
    """Each card under the bearer's parent whose own parent the move loads onto the bearer."""
    carried, home = _carried_by(before, move), None if bearer is None else parent_of(bearer)
    if bearer is None or home is None or home in carried:
        return
    column, _ = before.locate(home) or (move.column, 0)
    cards = before.face_up(column)
    for card in cards[: cards.index(home)] if column != move.column else ():
        if parent_of(card) in carried:
            yield card, card + 1, bearer, home


def dead_end_after(before: Position, move: Move, most: int = _MOST_POSITIONS) -> set[Position]:
    """All that can follow. Nothing if an unseen card can come into play, or there is too much."""
    queue = [before.play(move)]
    seen = set(queue)
    for position in queue:
        is_open = position.can_deal or position.face_down != before.face_down or position.is_won
        if is_open or len(seen) > most:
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
    gone = {card for card in DECK if suit_of(card) in position.runs}
    return gone.union(*map(_on_parents, position.columns))


def _on_parents(cards: tuple[Card, ...]) -> set[Card]:
    return {upper for lower, upper in pairwise(cards) if parent_of(upper) == lower}
