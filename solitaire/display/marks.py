"""What a notice points out on the table, as classes for the cards and empty columns."""

from dataclasses import dataclass, field

from ..rules.cards import Card
from ..rules.notation import parse_move
from ..rules.position import DEAL, Move, Position
from .notice import Notice


@dataclass(frozen=True, slots=True)
class Marks:
    cards: dict[Card, str] = field(default_factory=dict)
    slots: dict[int, str] = field(default_factory=dict)


NO_MARKS = Marks()


def marks_of(position: Position, notice: Notice) -> Marks:
    marks = Marks()
    for kind, code in (("blamed", notice.blamed), ("hinted", notice.hint)):
        if code and (move := parse_move(code)) != DEAL:
            _point_out(marks, position, move, kind)
    for card in notice.knot:
        _add(marks, card, "knotted")
    for kind, named in (("shaken", notice.shaken), ("wanted", notice.wanted)):
        # Anyone can name a hidden card in a request, and a mark would show where it lies.
        if named is not None and (position.locate(named) or named in position.open_reserve):
            _add(marks, named, kind)
    return marks


def _add(marks: Marks, card: Card, kinds: str) -> None:
    marks.cards[card] = f"{marks.cards.get(card, '')} {kinds}"


def _point_out(marks: Marks, position: Position, move: Move, kind: str) -> None:
    source, row = position.locate(move.card) or (None, 0)
    goes_left = source is not None and move.column < source
    _add(marks, move.card, f"{kind} to-{'left' if goes_left else 'right'}")
    if source is not None and kind == "hinted":
        for passenger in position.columns[source][row + 1 :]:
            _add(marks, passenger, "carried")
    if cards := position.columns[move.column]:
        _add(marks, cards[-1], f"{kind} target")
    else:
        marks.slots[move.column] = f" {kind} target"
