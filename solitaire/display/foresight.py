"""What the page looks up to draw an action before its answer comes.

No card of the game is named here. Steps speak of places, and tables cover the whole deck.
"""

import json
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from ..game.game import Game
from ..rules.cards import (
    DECK,
    RANK_LABELS,
    RANK_NAMES,
    RUN_LENGTH,
    SUIT_NAMES,
    SUIT_SIGNS,
    king_of,
    parent_of,
)
from ..rules.notation import CARD_CODES
from ..rules.position import DEAL, Move, Position
from ..rules.variants import Variant
from . import card_markup
from .words import NO_PLACE, REASONS

RESERVE = 0  # the other piles are the columns, by number
REDO_STEPS = 12

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Shift(NamedTuple):
    """Cards going from one pile to another."""

    source: int
    cards: int  # how many, from the end of a column; or which one, of the reserve
    target: int


class Step(NamedTuple):
    """A move that was made, with what it takes to reverse it."""

    shifts: list[Shift]
    turned: list[int]  # the columns whose last card it turned up
    finished: list[int]  # the columns that runs left, in order


def outlook(game: Game) -> str:
    """The board's `data-foresight`. `Outlook` in the script's types.d.ts describes it."""
    position, recent = game.position, game.recent
    made = game.moves[game.cursor - len(recent) + 1 : game.cursor]
    ahead = game.moves[game.cursor :]
    redone = ahead[:REDO_STEPS]
    return _compact(
        {
            "spaces": _spaces(game.variant),
            "deal": _deal(game.variant),
            "undos": game.cursor,
            "redos": len(ahead),
            "past": [_step(move, *pair) for move, pair in zip(made, pairwise(recent), strict=True)],
            "future": list(map(_shifts, redone, position.along(redone))),
            "intent": game.intent,
        }
    )


@cache
def phrases() -> dict[str, Any]:
    """The page's `#phrases`: the deck, its markup, and the words for a refusal."""
    first_suit = DECK[:RUN_LENGTH]
    return {
        "ranks": [
            {
                "code": CARD_CODES[card][0],
                "label": RANK_LABELS[card],
                "name": RANK_NAMES[card],
                "face": card_markup.face(card, covered=True).replace(SUIT_NAMES[0], "{suit}"),
            }
            for card in first_suit
        ],
        "suits": [
            {"code": CARD_CODES[king_of(suit)][1], "name": name, "sign": SUIT_SIGNS[suit]}
            for suit, name in enumerate(SUIT_NAMES)
        ],
        "parents": [parent_of(card) for card in DECK],
        "markup": {
            "card": card_markup.CARD,
            "down": card_markup.FACE_DOWN,
            "back": card_markup.BACK,
            "slot": card_markup.SLOT,
            "band": card_markup.BAND,
            "name": card_markup.CARD_NAME,
        },
        "noPlace": NO_PLACE,
        "reasons": REASONS,
    }


@cache
def _spaces(variant: Variant) -> str:
    return "".join(str(int(variant.takes_empty_column(card))) for card in DECK)


@cache
def _deal(variant: Variant) -> list[Shift]:
    count = 0 if variant.has_open_reserve else variant.reserve_size
    return [Shift(RESERVE, 0, column + 1) for column in range(count)]


def _shifts(move: Move, before: Position) -> list[Shift]:
    if move == DEAL:
        return _deal(before.variant)
    if spot := before.locate(move.card):
        column, row = spot
        return [Shift(column + 1, len(before.columns[column]) - row, move.column + 1)]
    return [Shift(RESERVE, before.reserve.index(move.card), move.column + 1)]


def _step(move: Move, before: Position, after: Position) -> Step:
    shifts = _shifts(move, before)
    turned = []
    if before.face_down != after.face_down:
        counts = enumerate(zip(before.face_down, after.face_down, strict=True), 1)
        turned = [number for number, (was, now) in counts if now < was]
    finished = [_column_left(suit, move, before) for suit in after.runs[len(before.runs) :]]
    return Step(shifts, turned, finished)


def _column_left(suit: int, move: Move, before: Position) -> int:
    """Where a run's King lay once the move was made."""
    spot, moved = before.locate(king_of(suit)), before.locate(move.card)
    assert spot  # a run is all face up, and a King that leaves the reserve is alone
    was_carried = moved is not None and moved[0] == spot[0] and moved[1] <= spot[1]
    return (move.column if was_carried else spot[0]) + 1
