"""A variant's rules in a few words, worked out from its shape."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from ..game.tips import Tip, Topic
from ..rules.cards import short_name
from ..rules.position import Position
from ..rules.variants import SCORPION, Variant
from .card_names import aloud
from .narration import dealt_to
from .notice import Notice
from .words import with_commas

FOLDING = _("To fit, cards in sequence fold into one strip, such as “{strip}”. They move together.")


class Lesson(NamedTuple):
    text: str
    cards: tuple[str, ...]  # a little column that shows it
    number: int
    tips: int = len(Tip)


def space_takes(variant: Variant) -> str:
    if variant.kings_only:
        return pgettext("an empty column takes", "a King")
    return pgettext("an empty column takes", "any card")


def distinction(variant: Variant) -> str:
    """Says what sets a variant apart, as in "12 cards hidden, only Kings fill gaps"."""
    columns = ngettext("{count} column", "{count} columns", variant.columns)
    traits = [
        columns.format(count=variant.columns) if variant.columns != SCORPION.columns else "",
        _hidden(variant),
        gettext("open reserve") if variant.has_open_reserve else "",
        gettext("only Kings fill gaps") if variant.kings_only else gettext("any card fills a gap"),
    ]
    return with_commas(filter(None, traits))


def shape(variant: Variant) -> str:
    """Describes a variant's layout, as in "7 columns of 7, 12 cards hidden, reserve of 3"."""
    columns = ngettext("{count} column of {length}", "{count} columns of {length}", variant.columns)
    size = variant.reserve_size
    if variant.has_open_reserve:
        reserve = ngettext("open reserve of {count}", "open reserve of {count}", size)
    else:
        reserve = ngettext("reserve of {count}", "reserve of {count}", size)
    columns = columns.format(count=variant.columns, length=variant.column_length)
    return with_commas([columns, _hidden(variant), reserve.format(count=size)])


def _hidden(variant: Variant) -> str:
    count = variant.hidden_cards
    return ngettext("{count} card hidden", "{count} cards hidden", count).format(count=count)


def lesson(tip: Tip, variant: Variant) -> Lesson:
    number = list(Tip).index(tip) + 1
    if tip is Tip.SUIT:
        text = gettext("A card goes on the next higher of its suit. Tap a marked one.")
        return Lesson(text, ("7H", "6H"), number)
    if tip is Tip.CARRY:
        text = gettext("A buried card moves too, with all that lies on it.")
        return Lesson(text, ("6H", "JC"), number)
    if variant.kings_only:
        return Lesson(gettext("Only a King takes an empty column."), ("KS",), number)
    return Lesson(gettext("Any card takes an empty column."), ("9S",), number)


def taught(topic: Topic, silent: Notice, position: Position) -> Notice:
    if topic is Topic.RESERVE:
        notice = _about_reserve(silent, position)
    else:
        text = gettext("The marks on cards that can move end with the tips.")
        notice = replace(silent, text=text, offer="keep-marks")
    return replace(notice, spoken=f"{silent.spoken} {aloud(notice.text)}".strip(), is_lesson=True)


def _about_reserve(silent: Notice, position: Position) -> Notice:
    """Gives the lesson on the reserve, for a position in which `needs_reserve`."""
    card = next((card for card in position.open_reserve if card in position.destinations()), None)
    if card is None:
        text = gettext(
            "No card can move, so deal the reserve. It adds a card to columns {columns}, once."
        ).format(columns=dealt_to(len(position.reserve)))
    else:
        text = gettext("{card} can move from the reserve, at the top left, like any card.")
        text = text.format(card=short_name(card))
    return replace(silent, text=text, wanted=card, names_columns=card is None)
