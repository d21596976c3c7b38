"""Filters and tags that put a value into words or a link. `drawing.py` has those for markup."""

from django.conf import settings
from django.http import HttpRequest
from django.template import Library
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from ..display import assets, judgements, narration, preferences, script_data, teaching, words
from ..display.captions import Caption
from ..game import clock, saves
from ..game.events import Mishap
from ..game.game import Game, WinKind
from ..game.puzzles import Puzzle
from ..game.standing import Tally
from ..models import GameRecord
from ..rules.variants import VARIANTS, Variant
from ..solver import Level
from ..storage.ways_back import WayBack

register = Library()
register.filter(clock.duration)
register.filter(judgements.judgement_name)
register.filter(judgements.judgement_heading)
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
def cookie_prefix() -> str:
    return settings.COOKIE_PREFIX


@register.simple_tag
def is_sign_up_open() -> bool:
    return settings.IS_SIGN_UP_OPEN


@register.simple_tag
def control(word: str, is_puzzle: bool) -> str:
    """Gives the attributes by which a button sends that action: to its route, or to the puzzle."""
    if is_puzzle:
        return format_html('name="actions" value="{}"', word)
    return format_html('formaction="{}"', reverse(word))


@register.filter
def puzzle_line(puzzle: Puzzle) -> str:
    line = gettext("{variant} solitaire: Puzzle {number}")
    return line.format(variant=words.variant_name(puzzle.variant), number=puzzle.number)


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
def deal_label(can_deal: bool) -> str:
    return str(words.DEAL_BUTTON["deal" if can_deal else "dealt"])


@register.filter
def level_name(level: str) -> str:
    return str(words.LEVELS[Level(level)])


@register.filter
def level_odds(level: Level) -> str:
    return str(words.LEVEL_ODDS[level])


@register.filter
def moves(count: int) -> str:
    return words.moves(count).format(count=words.grouped(count))


@register.filter
def win_rate(tally: Tally) -> str:
    percent = words.win_percent(tally)
    return "–" if percent is None else words.percent(percent)


@register.filter
def deal_title(game: Game | Caption | WayBack) -> str:
    """Names a deal, as in "Scorpion #4" or "Wasp daily, 25 Dec"."""
    name = words.variant_name(game.variant)
    if game.day:
        return gettext("{variant} daily, {day}").format(variant=name, day=words.short_day(game.day))
    return numbered_deal(game)


@register.filter
def numbered_deal(game: Game | Caption | GameRecord | WayBack) -> str:
    return gettext("{variant} #{seed}").format(variant=variant_name(game.variant), seed=game.seed)


@register.filter
def share_line(game: Game | Caption) -> str:
    """Sums a game up, as in "Scorpion daily, 25 Dec · Hard · Clean · 3:15"."""
    caption = Caption.of(game)
    parts = [deal_title(caption)]
    if caption.level:
        parts.append(level_name(caption.level))
    if caption.win:
        parts += [str(words.WIN_KINDS[caption.win.kind]), clock.duration(caption.win.seconds)]
    return " · ".join(parts)


@register.filter
def deal_path(game: Game | Caption) -> str:
    """Gives the link to a game's deal. A win's also names it, for a friend to compare with."""
    caption = Caption.of(game)
    if caption.day:
        path = f"{reverse('daily')}?variant={caption.variant.key}&date={caption.day}"
    else:
        path = f"{reverse('table')}?seed={caption.seed}&variant={caption.variant.key}"
    return f"{path}&beat={caption.win.replay_key}" if caption.win else path


@register.filter
def site_address(request: HttpRequest) -> str:
    return settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}"
