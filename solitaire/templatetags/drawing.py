"""Tags that draw cards, icons and the parts of a board that seldom change. They keep the markup.

Rendering all of it anew would more than double a move's cost.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django.template import Context, Engine, Library, Template
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from ..display import card_names
from ..display.layout import Face, ShownCard
from ..rules.cards import SUIT_NAMES, Card
from ..rules.notation import parse_card

register = Library()


@register.simple_tag
def include_cached(template_name: str, **values: Hashable) -> SafeString:
    """Includes a template as `{% include ... only %}` does, and keeps the result.

    The template sees these values and nothing else, so what is kept cannot be out of date.
    """
    return SafeString(_render(_load(template_name), get_language(), **values))


@register.simple_tag
def cards(shown: Iterable[ShownCard]) -> SafeString:
    template, language = _load("cards/card.html"), get_language()
    return SafeString("".join(_render_card(template, language, card) for card in shown))


@register.simple_tag
def sample(code: str) -> SafeString:
    return include_cached("cards/sample.html", face=Face.of(parse_card(code)))


@register.simple_tag
def icon(name: str) -> SafeString:
    return include_cached("deck/icon.html", name=name)


@register.inclusion_tag("deck/pips.svg")
def pips() -> dict[str, Any]:
    return {"suits": SUIT_NAMES}


@register.filter
def with_suits(text: str) -> SafeString:
    """Draws the suit of each card that the text names."""

    def draw(card: Card, form: str) -> str:
        face = Face.of(card)._replace(name=card_names.name_of(card, form))
        return include_cached("cards/name.html", face=face)

    return SafeString(card_names.each_mention(escape(text), draw))


def _render_card(template: Template, language: str | None, card: ShownCard) -> str:
    """Renders one card, from the cache if it can.

    The columns that a card can move to have too many combinations to cache. So its markup is
    cached with a blank in their place, which is then filled in.
    """
    if not card.to:
        return _render(template, language, card=card)
    return _render(template, language, card=card._replace(to="{to}")).replace("{to}", card.to)


def _load(template_name: str) -> Template:
    return Engine.get_default().get_template(template_name)


@lru_cache(maxsize=4096)
def _render(template: Template, language: str | None, /, **values: Hashable) -> str:
    """Renders a template with no line break around it, which would show as a space.

    After an edit under `runserver`, Django loads every template anew, and so this cache misses.
    """
    return template.render(Context(values)).strip()
