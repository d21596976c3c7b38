"""A variant's rules in a few words, worked out from its shape."""

from dataclasses import replace
from typing import NamedTuple

from ..game.tips import Tip
from ..rules.cards import short_name
from ..rules.position import Position
from ..rules.variants import SCORPION, Variant
from .narration import dealt_to
from .notice import Notice
from .words import aloud

FOLDING = "To fit, cards in sequence fold into one strip, such as “{strip}”. They move together."


class Lesson(NamedTuple):
    text: str
    cards: tuple[str, ...]  # a little column that shows it
    number: int
    tips: int = len(Tip)


def space_takes(variant: Variant) -> str:
    return "a King" if variant.kings_only else "any card"


def distinction(variant: Variant) -> str:
    """As in "12 cards hidden, only Kings fill gaps"."""
    traits = [
        f"{variant.columns} columns" if variant.columns != SCORPION.columns else "",
        f"{sum(variant.face_down)} cards hidden",
        "open reserve" if variant.has_open_reserve else "",
        "only Kings fill gaps" if variant.kings_only else "any card fills a gap",
    ]
    return ", ".join(filter(None, traits))


def lesson(tip: Tip, variant: Variant) -> Lesson:
    number = list(Tip).index(tip) + 1
    if tip is Tip.SUIT:
        text = "A card goes on the next higher of its suit. Tap a marked one."
        return Lesson(text, ("7H", "6H"), number)
    if tip is Tip.CARRY:
        return Lesson("A buried card moves too, with all that lies on it.", ("6H", "JC"), number)
    if variant.kings_only:
        return Lesson("Only a King takes an empty column.", ("KS",), number)
    return Lesson("Any card takes an empty column.", ("9S",), number)


def about_reserve(silent: Notice, position: Position) -> Notice:
    """For a position in which `needs_reserve`."""
    card = next((card for card in position.open_reserve if card in position.destinations()), None)
    if card is None:
        columns = dealt_to(len(position.reserve))
        text = f"No card can move, so deal the reserve. It adds a card to columns {columns}, once."
    else:
        text = f"{short_name(card)} can move from the reserve, at the top left, like any card."
    spoken = f"{silent.spoken} {aloud(text)}".strip()
    return replace(
        silent, text=text, spoken=spoken, wanted=card, names_columns=card is None, is_lesson=True
    )
