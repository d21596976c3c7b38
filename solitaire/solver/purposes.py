"""What a move is good for, from the cards that the player can see."""

from ..rules.cards import ACE, KING, Card, rank_of
from ..rules.position import DEAL, Move, Position
from .claims import Claim, Fact


def purpose_of(before: Position, move: Move) -> Claim | None:
    """The best thing that can be said for it, if anything can."""
    if move == DEAL:
        return None
    after = before.play(move)
    if len(after.runs) > len(before.runs):
        return Claim(Fact.FINISHES_RUN)
    if after.face_down != before.face_down:
        return Claim(Fact.TURNS_CARD)
    opened = placeable(after) - placeable(before) - {move.card}
    source, row = before.locate(move.card) or (None, 0)
    if source is None:
        return Claim(Fact.LEAVES_RESERVE)
    if row == 0:
        return Claim(Fact.EMPTIES_COLUMN)
    uncovered = before.columns[source][row - 1]
    takes_a_card = rank_of(uncovered) != ACE
    if takes_a_card and uncovered - 1 in opened:
        return Claim(Fact.FREES, (uncovered,))
    if opened:
        return Claim(Fact.LETS_ON, (min(opened), min(opened) + 1))
    if before.columns[move.column]:
        return Claim(Fact.BUILDS_SUIT)
    return Claim(Fact.SEATS_KING) if rank_of(move.card) == KING else None


def reason_for(before: Position, move: Move) -> Claim:
    """Its purpose, or else what it plainly does. A solver's move may look beyond what shows."""
    if move == DEAL:
        return Claim(Fact.DEALS)
    if purpose := purpose_of(before, move):
        return purpose
    if landing_of(before) != landing_of(before.play(move)):
        return Claim(Fact.MOVES_LANDING)
    cards = next(cards for cards in before.columns if move.card in cards)
    return Claim(Fact.UNCOVERS, (cards[cards.index(move.card) - 1],))


def landing_of(position: Position) -> list[tuple[Card, ...]]:
    """What each card of the reserve would land on."""
    count = len(position.reserve) if position.can_deal else 0
    return [cards[-1:] for cards in position.columns[:count]]


def placeable(position: Position) -> set[Card]:
    """The cards that can go onto their suit."""
    return {card for card, (best, *_) in position.destinations().items() if position.columns[best]}
