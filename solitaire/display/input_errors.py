"""What is wrong with something that was typed. Values for links are the same in every language."""

from datetime import date

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..game.days import FIRST_DAY
from ..game.dealer import KINDS_OF_DEAL
from ..rules.deals import MAX_SEED
from ..rules.spelling import Misspelling, excerpt
from ..rules.variants import VARIANTS
from .words import listed, with_commas

NOT_A_KIND_OF_DEAL = "not_a_kind_of_deal"

_COMPLAINTS = {
    Misspelling.NOT_A_NUMBER: _(
        "“{typed}” is not a deal number. A deal number is a whole number from 0 to {largest}."
    ),
    Misspelling.TOO_LARGE: _(
        "“{typed}” is too large. A deal number is a whole number from 0 to {largest}."
    ),
    Misspelling.NOT_A_VARIANT: _("“{typed}” is not a variant. The variants are {variants}."),
    NOT_A_KIND_OF_DEAL: _("“{typed}” is not a kind of deal. Choose {kinds} or {last_kind}."),
}


def misspelling(problem: str, typed: str) -> str:
    *kinds, last_kind = KINDS_OF_DEAL
    return _COMPLAINTS[problem].format(
        typed=excerpt(typed),
        largest=MAX_SEED,
        variants=listed(list(VARIANTS)),
        kinds=with_commas(kinds),
        last_kind=last_kind,
    )


def bad_day(typed: str, day: date | None, today: date) -> str:
    """Says why a date has no daily deal. Dates are written as a link takes them."""
    if day is None:
        problem = gettext("“{typed}” is not a date written as YYYY-MM-DD.")
    elif day > today:
        problem = gettext("{day} is in the future.")
    else:
        problem = gettext("{day} is before the first daily deal.")
    days = gettext("Daily deals run from {first} to today, {today}.")
    return f"{problem} {days}".format(typed=excerpt(typed), day=day, first=FIRST_DAY, today=today)
