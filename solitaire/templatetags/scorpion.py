"""Tags and filters for the templates."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.template import Context, Engine, Library, Template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from ..display import assets, card_names, narration, preferences, script_data, teaching, words
from ..display.layout import Face, ShownCard
from ..game import clock, saves
from ..game.events import Mishap
from ..game.game import Game, WinKind
from ..game.standing import Tally
from ..models import GameRecord
from ..rules.cards import SUIT_NAMES, Card
from ..rules.notation import parse_card
from ..rules.variants import VARIANTS, Variant
from ..solver import Level
from ..storage.ways_back import WayBack

register = Library()
register.filter(clock.duration)
register.filter(words.grouped)
register.filter(words.menu_label)
register.filter(words.percent)
register.filter(words.short_day)
register.filter(words.win_percent)
register.filter(teaching.shape)
register.filter(teaching.distinction)
register.filter(teaching.space_takes)
register.filter("saved_game", saves.load)
register.filter("preferences", preferences.chosen)
register.simple_tag(script_data.address, name="phrases_address")
register.simple_tag(assets.table_modules)


@register.simple_tag
def cards(shown: Iterable[ShownCard]) -> SafeString:
    return _pieces("cards/card.html", "card", shown)


@register.simple_tag
def sample(code: str) -> SafeString:
    return _pieces("cards/sample.html", "face", [Face.of(parse_card(code))])


@register.simple_tag
def icon(name: str) -> SafeString:
    return _pieces("deck/icon.html", "name", [name])


@register.simple_tag
def cookie_prefix() -> str:
    return settings.COOKIE_PREFIX


@register.simple_tag
def is_sign_up_open() -> bool:
    return settings.IS_SIGN_UP_OPEN


@register.inclusion_tag("deck/pips.svg")
def pips() -> dict[str, Any]:
    return {"suits": SUIT_NAMES}


@register.filter
def with_suits(text: str) -> SafeString:
    """Draws the suit of each card that the text names."""

    def draw(card: Card, form: str) -> str:
        face = Face.of(card)._replace(name=card_names.name_of(card, form))
        return _pieces("cards/name.html", "face", [face])

    return SafeString(card_names.each_mention(escape(text), draw))


@register.filter
def mishap_text(mishap: Mishap) -> str:
    return str(narration.MISHAPS[mishap][0])


@register.filter
def win_kind(game: Game | GameRecord) -> str:
    if isinstance(game, GameRecord):
        return str(words.WIN_KINDS[WinKind.of(helped=game.helped, clean=game.is_clean)])
    return str(words.WIN_KINDS[game.win_kind])


@register.filter
def variant_name(variant: Variant | str) -> str:
    return words.variant_name(VARIANTS[variant] if isinstance(variant, str) else variant)


@register.filter
def level_name(level: str) -> str:
    return str(words.LEVELS[Level(level)])


@register.filter
def moves(count: int) -> str:
    return words.moves(count).format(count=words.grouped(count))


@register.filter
def win_rate(tally: Tally) -> str:
    percent = words.win_percent(tally)
    return "–" if percent is None else words.percent(percent)


@register.filter
def deal_title(game: Game | WayBack) -> str:
    """As in "Scorpion #4" or "Wasp daily, 25 Dec"."""
    name = words.variant_name(game.variant)
    if game.day:
        return gettext("{variant} daily, {day}").format(variant=name, day=words.short_day(game.day))
    return numbered_deal(game)


@register.filter
def numbered_deal(game: Game | GameRecord | WayBack) -> str:
    return gettext("{variant} #{seed}").format(variant=variant_name(game.variant), seed=game.seed)


@register.filter
def share_line(game: Game) -> str:
    """As in "Scorpion daily, 25 Dec · Hard · Clean · 3:15"."""
    result = [win_kind(game), clock.duration(game.score.seconds)] if game.is_won else []
    return " · ".join(
        [deal_title(game), *([level_name(game.level)] if game.level else []), *result]
    )


@register.filter
def deal_path(game: Game) -> str:
    """After a win it carries the result too, for the friend to compare with."""
    if game.day:
        path = f"{reverse('daily')}?variant={game.variant.key}&date={game.day}"
    else:
        path = f"{reverse('table')}?seed={game.seed}&variant={game.variant.key}"
    return f"{path}&beat={game.replay_key}" if game.is_won else path


@register.filter
def site_address(request: HttpRequest) -> str:
    return settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}"


def _pieces(template_name: str, name: str, values: Iterable[Hashable]) -> SafeString:
    """The template once for each value, with no line break, which would show as a space."""
    loaded = Engine.get_default().get_template(template_name)
    language = get_language()
    return SafeString("".join(_piece(loaded, language, name, value) for value in values))


@lru_cache(maxsize=4096)
def _piece(loaded: Template, language: str, name: str, value: Hashable) -> str:
    """Rendering 52 cards anew would double a move's cost. After an edit to any template under
    `runserver`, Django loads them all again, and so this cache misses."""
    return loaded.render(Context({name: value})).strip()
