"""Tags and filters for the templates."""

import re
from functools import cache

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from ..display import card_markup, narration, phrases, pips, presenter, teaching, words
from ..rules.cards import SUIT_NAMES, SUIT_SIGNS
from ..rules.notation import parse_card
from ..rules.variants import VARIANTS

CARD_IN_TEXT = re.compile(rf"(10|[2-9AJQK])([{SUIT_SIGNS}])")

register = template.Library()
register.filter(words.duration)
register.filter(words.counted)
register.filter(words.short_date)
register.filter(words.win_rate)
register.filter(teaching.distinction)
register.filter(teaching.space_takes)
register.simple_tag(phrases.version, name="phrases_version")
register.simple_tag(pips.symbols, name="pip_symbols")


@register.filter
def variant_name(key: str) -> str:
    return VARIANTS[key].name


@register.filter
def face(code: str) -> SafeString:
    return presenter.face(parse_card(code))


@register.filter
def with_suits(text: str) -> SafeString:
    """Draws the suit of each card that the text names."""

    def draw(name: re.Match[str]) -> str:
        suit = SUIT_NAMES[SUIT_SIGNS.index(name[2])]
        spoken = narration.aloud(name[0])
        return card_markup.CARD_NAME.format(rank=name[1], sign=name[2], suit=suit, name=spoken)

    return SafeString(CARD_IN_TEXT.sub(draw, escape(text)))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)
