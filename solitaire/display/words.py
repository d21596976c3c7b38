"""Things that players read, in the words that every page uses for them."""

from collections.abc import Iterable
from datetime import date

from django.utils import dateformat
from django.utils.formats import get_format, number_format
from django.utils.translation import gettext, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from ..game.game import Game, WinKind
from ..game.standing import Tally, WinSummary
from ..rules.variants import Variant
from ..solver import Level

NO_PLACE = _("No place for that card right now.")
DEAL_BUTTON = {
    # Translators: Two of the five buttons on a phone's toolbar. Each may take two short lines.
    "deal": _("Deal reserve"),
    "dealt": _("Reserve used"),
}
FOUNDATIONS = _("Foundations: {suits}")
LANDINGS = {
    # Translators: Under "Column 3", on a button that moves a card there.
    "onCard": _("on {card}"),
    "empty": pgettext_lazy("a column or a foundation", "empty"),
}
COMMA = pgettext_lazy("between the items of a list", ", ")
STREAK_WORTH_NAMING = 2
WIN_KINDS = {
    WinKind.CLEAN: pgettext_lazy("kind of win", "Clean"),
    WinKind.WITH_UNDO: pgettext_lazy("kind of win", "With Undo or Hint"),
    WinKind.HELPED: pgettext_lazy("kind of win", "With the solver"),
}
LEVELS = {
    Level.GENTLE: pgettext_lazy("level", "Gentle"),
    Level.MEDIUM: pgettext_lazy("level", "Medium"),
    Level.HARD: pgettext_lazy("level", "Hard"),
    Level.FIENDISH: pgettext_lazy("level", "Fiendish"),
}
# As measured in docs/solver.md. One rough figure stands for all the variants.
LEVEL_ODDS = {
    # Translators: This and the next three say how often careful play wins a level.
    Level.GENTLE: _("about 9 in 10"),
    Level.MEDIUM: _("about half"),
    Level.HARD: _("about 1 in 7"),
    Level.FIENDISH: _("almost never"),
}
_FIRST_OF_LEVEL = {
    # Translators: Under "You won!", at the player's first win of that level.
    Level.GENTLE: _("First Gentle deal"),
    Level.MEDIUM: _("First Medium deal"),
    Level.HARD: _("First Hard deal"),
    Level.FIENDISH: _("First Fiendish deal"),
}
# By the English names in `rules`, which knows no Django. One that is not listed stays English.
_VARIANT_NAMES = {
    "Scorpion": _("Scorpion"),
    "Scorpion (King only)": _("Scorpion (King only)"),
    "Wasp": _("Wasp"),
    "Wasp (any card)": _("Wasp (any card)"),
    "Easy Scorpion": _("Easy Scorpion"),
    "Wasp II": _("Wasp II"),
    "Three Blind Mice": _("Three Blind Mice"),
}

# Why a card cannot go where it was sent. The page's script fills these in too.
REASONS = {
    "covered": _("{card} goes on {parent}, which is covered in column {column}."),
    "on-top": _("{card} goes on {parent}, which lies on top of it."),
    "in-place": _("{card} already lies on {parent}."),
    "hidden": _("{card} goes on {parent}, which is still hidden."),
    "in-reserve": _("{card} goes on {parent}, which is still in the reserve."),
    "free": _("{card} goes on {parent}, in column {column}."),
    "king": _("A King needs an empty column."),
    "first-card": _("The first card of a column never moves to an empty column."),
    "needs-king": _("Only a King can move to an empty column."),
}


def variant_name(variant: Variant) -> str:
    return str(_VARIANT_NAMES.get(variant.name, variant.name))


def menu_label(variant: Variant) -> str:
    return str(_VARIANT_NAMES.get(variant.menu_label, variant.menu_label))


def with_commas(items: Iterable[object]) -> str:
    return str(COMMA).join(map(str, items))


def listed(items: list[str]) -> str:
    *others, last = items
    # Translators: The end of a list, as in "1, 2 and 3".
    pattern = gettext("{others} and {last}") if others else "{last}"
    return pattern.format(others=with_commas(others), last=last)


def grouped(number: int) -> str:
    """Writes a count with its digits in groups. Never use it for a deal number."""
    return number_format(number, force_grouping=True)


def percent(number: float) -> str:
    # Translators: A percentage, as in "12.7%".
    return gettext("{number}%").format(number=number_format(number))


def win_percent(tally: Tally) -> int | None:
    """Gives the share won, rounded half up, but never to 0 after a win or to 100 after a loss."""
    played, won = tally.played, tally.won
    if not played:
        return None
    rounded = (200 * won + played) // (2 * played)
    return min(max(rounded, int(won > 0)), 100 - (won < played))


def moves(count: int) -> str:
    """Gives the words for that many moves, with `{count}` still blank, as the script needs it."""
    return ngettext("{count} move", "{count} moves", count)


def short_day(day: date) -> str:
    # Translators: "25 Dec", in the letters of Django's `date` filter.
    return dateformat.format(day, pgettext("date format", "j M"))


def first_weekday() -> int:
    """Gives the language's first day of the week, counted from Monday as Python does.

    Django counts from Sunday.
    """
    return (int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7


def earned_line(game: Game, summary: WinSummary) -> str:
    """Words the one thing that is special about a win, if anything is."""
    if summary.is_first:
        return gettext("First win")
    if summary.is_first_of_level and game.level:
        return str(_FIRST_OF_LEVEL[game.level])
    if summary.streak < STREAK_WORTH_NAMING:
        return ""
    # Translators: Wins.
    streak = ngettext("{count} in a row", "{count} in a row", summary.streak)
    return streak.format(count=grouped(summary.streak))
