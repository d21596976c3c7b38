"""What a player may see of a position: face-up cards, where they can go, and what is marked."""

from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from . import card_markup
from .fragments import fragment
from .notice import Notice
from .rules.cards import SUIT_NAMES, Card, full_name, king_of, parent_of
from .rules.notation import CARD_CODES, parse_move
from .rules.position import COLUMNS, DEAL, RUNS_TO_WIN, Position

HIDDEN_CARDS_PER_ROW = 3  # face-down cards are packed tighter than face-up ones


class Foundation(NamedTuple):
    suit: str
    face: SafeString


class Choice(NamedTuple):
    """A card that can move, for the chooser."""

    code: str
    name: str
    face: SafeString
    columns: list[tuple[int, str]]  # the number, and what lies there


def table(position: Position, notice: Notice, *, playable: bool = True) -> SafeString:
    return SafeString("".join(columns(position, notice, playable=playable)))


def columns(position: Position, notice: Notice, *, playable: bool = True) -> list[SafeString]:
    marks = _marks(position, notice)
    destinations = position.destinations() if playable else {}
    showing = {card for column in range(COLUMNS) for card in position.face_up(column)}
    drawn = []
    for column, hidden in enumerate(position.face_down):
        cards = position.columns[column]
        markup = [card_markup.face_down(marks.get(card, "")) for card in cards[:hidden]]
        face_up = cards[hidden:]
        inside = _inside_sequences(face_up)
        for card in face_up:
            mark = marks.get(card, "") + (" inside" if card in inside else "")
            covered = card != cards[-1]
            if playable:
                places, parent_shows = destinations.get(card, ()), parent_of(card) in showing
                markup.append(card_markup.playable(card, mark, covered, places, parent_shows))
            else:
                markup.append(card_markup.pictured(card, mark, covered))
        if playable and not cards:
            markup.append(_slot(position, column, notice))
        rows = len(face_up) + ceil(hidden / HIDDEN_CARDS_PER_ROW)
        drawn.append(SafeString(card_markup.column(column + 1, rows, "".join(markup))))
    return drawn


def _slot(position: Position, column: int, notice: Notice) -> SafeString:
    return fragment(
        "table/slot.html",
        number=column + 1,
        is_hinted=bool(notice.hint) and parse_move(notice.hint).column == column,
        kings_only=position.variant.kings_only,
    )


def face(card: Card) -> SafeString:
    return SafeString(card_markup.face(card))


@cache
def finished_runs(suits: tuple[int, ...]) -> tuple[Foundation | None, ...]:
    filled = [Foundation(SUIT_NAMES[suit], face(king_of(suit))) for suit in suits]
    return (*filled, *[None] * (RUNS_TO_WIN - len(filled)))


def foundations(position: Position) -> SafeString:
    return fragment("table/foundations.html", runs=finished_runs(position.runs))


def choices(position: Position, wanted_columns: list[int]) -> list[Choice]:
    found = []
    for card, places in sorted(position.destinations().items()):
        offered = [(to + 1, _landing(position, to)) for to in places if to in wanted_columns]
        if offered:
            found.append(Choice(CARD_CODES[card], full_name(card), face(card), sorted(offered)))
    return found


def _landing(position: Position, column: int) -> str:
    cards = position.columns[column]
    return f"on {full_name(cards[-1])}" if cards else "empty"


@lru_cache(maxsize=2048)
def _inside_sequences(cards: tuple[Card, ...]) -> set[Card]:
    """Cards with their suit's neighbours on both sides, which a tall column can fold away."""
    return {
        card
        for under, card, over in zip(cards, cards[1:], cards[2:], strict=False)
        if parent_of(card) == under and parent_of(over) == card
    }


def _marks(position: Position, notice: Notice) -> dict[Card, str]:
    marks = dict.fromkeys(notice.knot, " knotted")
    if notice.shaken is not None and position.locate(notice.shaken):
        marks[notice.shaken] = " shaken"
    move = parse_move(notice.hint) if notice.hint else DEAL
    if spot := position.locate(move.card):
        group, target = position.columns[spot[0]][spot[1] :], position.columns[move.column][-1:]
        marks |= dict.fromkeys(group, " carried") | dict.fromkeys((move.card, *target), " hinted")
    return marks
