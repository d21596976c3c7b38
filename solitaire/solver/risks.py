"""What the face-up cards show to tell a losing move from a better way. None of it is proof."""

from collections.abc import Iterator, Sequence

from ..rules.cards import Card, parent_of
from ..rules.position import DEAL, Move, Position
from .claims import Claim, Explanation, Fact
from .purposes import landing_of, placeable
from .reachable import reachable_from

_MOST_IN_SIGHT = 400  # positions


def tell_apart(before: Position, move: Move, better: Sequence[Move]) -> Explanation:
    """A move can do harm only by the deal, the space that it takes, or the pile that it builds."""
    if move == DEAL:
        return _against_deal(before, better)
    if not before.columns[move.column]:
        return _against_space(before, move, better)
    if burial := next(_distinct_burials(before, move, better), None):
        if DEAL in better[:1]:
            return burial, Claim(Fact.BETTER_DEALS)
        return burial, *_flaw_in_way_out(before, move, burial)
    return _too_soon(move, better)


def buried_by(before: Position, move: Move) -> set[Card]:
    """The face-up cards of the target column whose parents the move brings."""
    carried = _carried_by(before, move.card)
    return {card for card in before.face_up(move.column) if parent_of(card) in carried}


def face_up_cards(position: Position) -> set[Card]:
    shown = {card for at in range(len(position.columns)) for card in position.face_up(at)}
    return shown.union(position.open_reserve)


def _too_soon(move: Move, better: Sequence[Move]) -> Explanation:
    if not better:
        return ()
    if better[0] == DEAL:
        return Claim(Fact.RISKS_HASTE), Claim(Fact.BETTER_DEALS)
    if better[0].card == move.card:
        return (Claim(Fact.BETTER_ELSEWHERE, (move.card,)),)
    return Claim(Fact.RISKS_HASTE), Claim(Fact.BETTER_FIRST, (better[0].card,))


def _against_deal(before: Position, better: Sequence[Move]) -> Explanation:
    landing, legal = landing_of(before), before.legal_moves()
    for other in better:
        if other in legal and other != DEAL and other.column < len(landing):
            parent = landing[other.column]
            blocks = Claim(Fact.DEAL_BLOCKS, (other.card, *parent))
            return (blocks if parent else Claim(Fact.DEAL_FILLS_SPACE),)
    covered = tuple(card for cards in landing for card in cards)
    harm = Claim(Fact.DEAL_COVERS, covered) if all(landing) else Claim(Fact.DEAL_FILLS_SPACE)
    return (harm, Claim(Fact.BETTER_FIRST, (better[0].card,))) if better else (harm,)


def _against_space(before: Position, move: Move, better: Sequence[Move]) -> Explanation:
    spends = Claim(Fact.RISKS_SPACE, (move.card,))
    if not better:
        return (spends,)
    if better[0] == DEAL:
        return spends, Claim(Fact.BETTER_DEALS)
    steps = zip(before.along(better), better, strict=False)
    uses = [(at, step) for at, step in steps if step != DEAL and not at.columns[step.column]]
    if not uses and not all(before.after(better).columns):
        return spends, Claim(Fact.BETTER_SAVES_SPACE)
    if not uses or uses[0][1].card == move.card:
        return _too_soon(move, better)

    after, end = before.play(move), before.after([step for step in better if step != DEAL])
    position, use = uses[0]
    better_use = _better_use(position, use, instead=after)
    if len(own := _in_sight(before, after)) <= _MOST_IN_SIGHT:
        turns_nothing = all(each.face_down == before.face_down for each in own)
        if turns_nothing and end.face_down != before.face_down:
            return Claim(Fact.RISKS_STALL, (move.card,)), better_use
        if _most_spaces(own) < _most_spaces(_in_sight(before, end)):
            return spends, Claim(Fact.BETTER_REGAINS_SPACE, (use.card,))
    return spends, better_use


def _better_use(position: Position, use: Move, instead: Position) -> Claim:
    """What a move into a space gains over the losing move, which leads to `instead`.

    Its card answers the review's question, so it is named only if the gain alone would not tell.
    """
    after, shown = position.play(use), face_up_cards(position)
    others = [move for move in position.legal_moves() if move.column == use.column and move != use]
    rivals = list(map(position.play, others))
    if after.face_down != position.face_down == instead.face_down:
        if any(rival.face_down != position.face_down for rival in rivals):
            return Claim(Fact.BETTER_TAKER_TURNS, (use.card,))
        return Claim(Fact.BETTER_TURNS)
    for card in sorted(placeable(after) - placeable(position) - placeable(instead)):
        if shown >= {card, card + 1}:
            if any(card in placeable(rival) for rival in rivals):
                return Claim(Fact.BETTER_TAKER_LETS_ON, (card, card + 1, use.card))
            return Claim(Fact.BETTER_LETS_ON, (card, card + 1))
    return Claim(Fact.BETTER_TAKER, (use.card,))


def _in_sight(shown: Position, start: Position) -> list[Position]:
    """What can follow by moves among the cards shown. A list past the limit is incomplete."""
    cards = face_up_cards(shown)

    def moves_in_sight(position: Position) -> Iterator[Move]:
        for move in position.legal_moves():
            if move != DEAL and cards >= {move.card, *position.columns[move.column][-1:]}:
                yield move

    return list(reachable_from(start, _MOST_IN_SIGHT, moves_in_sight))


def _most_spaces(positions: list[Position]) -> int:
    return max(position.columns.count(()) for position in positions)


def _distinct_burials(before: Position, move: Move, better: Sequence[Move]) -> Iterator[Claim]:
    """Those that the better way avoids: the move's own, then any that it sets up for another."""
    steps = zip(before.along(better), better, strict=False)
    shared = {card for at, step in steps if step != DEAL for card in buried_by(at, step)}
    for card in sorted(buried_by(before, move) - shared):
        yield Claim(Fact.RISKS_BURIAL, (card, card + 1))

    after, shown = before.play(move), face_up_cards(before)
    others = [before, *(before.play(step) for step in better[:1])]
    # The better way's cards have to move, and so do those that now carry the moved one.
    for mover in (*(step.card for step in better), *reversed(before.face_up(move.column))):
        if not shown >= {mover, parent_of(mover)}:
            continue
        anyway = shared.union(*(_would_bury(other, mover) for other in others))
        for card in sorted(_would_bury(after, mover) & shown - anyway):
            if card + 1 in shown:
                yield Claim(Fact.RISKS_LATER_BURIAL, (card, card + 1, mover, mover + 1))


def _flaw_in_way_out(before: Position, move: Move, burial: Claim) -> Explanation:
    """Warns of a second burial, where the first looks harmless since the parent can leave at once.

    The buried card then has to follow its parent, and brings its own pile to that column.
    """
    after, shown = before.play(move), face_up_cards(before)
    buried, parent, *_ = burial.cards
    if burial.fact is not Fact.RISKS_BURIAL or parent not in placeable(after):
        return ()
    column, row = before.locate(parent + 1) or (move.column, 0)
    carried = shown.intersection(_carried_by(after, buried))
    for card in before.columns[column][before.face_down[column] : row]:
        if parent_of(card) in carried:
            return (Claim(Fact.RISKS_DIGGING, (card, card + 1, parent, parent + 1)),)
    return ()


def _would_bury(position: Position, mover: Card) -> set[Card]:
    """The cards that it would bury by going on its parent, once that is uncovered."""
    column, row = position.locate(mover + 1) or (None, 0)
    if column is None or mover in position.columns[column]:
        return set()
    carried = _carried_by(position, mover)
    return {card for card in position.columns[column][: row + 1] if parent_of(card) in carried}


def _carried_by(position: Position, card: Card) -> tuple[Card, ...]:
    source, row = position.locate(card) or (None, 0)
    return (card,) if source is None else position.columns[source][row:]
