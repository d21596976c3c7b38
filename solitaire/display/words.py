"""Things that players read, in the words that every page uses for them."""

import re
from datetime import date

from ..game.days import FIRST_DAY
from ..game.dealer import KINDS_OF_DEAL
from ..game.game import Game, WinKind
from ..game.standing import Triumph
from ..rules.cards import DECK, full_name, short_name
from ..rules.deals import MAX_SEED
from ..rules.spelling import Misspelling, SpellingError, quoted
from ..rules.variants import VARIANTS
from ..solver import Knot

NO_PLACE = "No place for that card right now."
DEAL_BUTTON = {"deal": "Deal reserve", "dealt": "Reserve used"}
FOUNDATIONS = "Foundations: {suits}"
LANDINGS = {"onCard": "on {name}", "empty": "empty"}  # what a pile or a column ends with
STREAK_WORTH_NAMING = 2
WIN_KINDS = {
    WinKind.CLEAN: "Clean",
    WinKind.SOLVED: "With Undo or Hint",
    WinKind.HELPED: "With the solver",
}

NAMED_CARDS = {short_name(card): card for card in DECK}
CARD_NAME = re.compile("|".join(NAMED_CARDS))

# Why a card cannot go where it was sent. The page's script fills these in too.
REASONS = {
    "covered": "{card} goes on {parent}, which is covered in column {column}.",
    "on-top": "{card} goes on {parent}, which lies on top of it.",
    "in-place": "{card} already lies on {parent}.",
    "hidden": "{card} goes on {parent}, which is still hidden.",
    "in-reserve": "{card} goes on {parent}, which is still in the reserve.",
    "free": "{card} goes on {parent}, in column {column}.",
    "king": "A King needs an empty column.",
    "first-card": "The first card of a column never moves to an empty column.",
    "needs-king": "Only a King can move to an empty column.",
}


def aloud(text: str) -> str:
    """With the cards' full names, for screen readers."""
    return CARD_NAME.sub(lambda name: full_name(NAMED_CARDS[name[0]]), text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(items: list[str], last_joint: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {last_joint} {last}" if others else last


def earned_line(game: Game, triumph: Triumph) -> str:
    """The one thing that is special about a win, if anything is."""
    if triumph.is_first:
        return "First win"
    if triumph.is_first_of_level and game.level:
        return f"First {game.level.title()} deal"
    return f"{triumph.streak} in a row" if triumph.streak >= STREAK_WORTH_NAMING else ""


def knot_sentence(knot: Knot) -> str:
    names = [short_name(card) for card in knot.cards]
    pairs = [" lies on ".join(pair) for pair in zip(names[::2], names[1::2], strict=True)]
    if len(pairs) == 1:
        return f"{pairs[0]}, which is face down and is its only place, so it can never move."
    return f"{listed(pairs)}, so {'neither' if len(pairs) == 2 else 'none of them'} can ever move."


def misspelling(error: SpellingError) -> str:
    numbers = f"A deal number is a whole number from 0 to {MAX_SEED}."
    problem = {
        Misspelling.NOT_A_NUMBER: f"is not a deal number. {numbers}",
        Misspelling.TOO_LARGE: f"is too large. {numbers}",
        Misspelling.NOT_A_VARIANT: f"is not a variant. The variants are {listed(list(VARIANTS))}.",
    }[error.problem]
    return f"{quoted(error.typed)} {problem}"


def bad_kind_of_deal(typed: str) -> str:
    return f"{quoted(typed)} is not a kind of deal. Choose {listed(list(KINDS_OF_DEAL), 'or')}."


def bad_day(typed: str, day: date | None, today: date) -> str:
    if day is None:
        problem = f"{quoted(typed)} is not a date written as YYYY-MM-DD."
    else:
        problem = f"{day} is {'in the future' if day > today else 'before the first daily deal'}."
    return f"{problem} Daily deals run from {FIRST_DAY} to today, {today}."
