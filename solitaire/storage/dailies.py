"""The daily deals found so far."""

from datetime import date

from django.http import HttpRequest

from ..game import dealer
from ..models import DailyDeal
from ..rules.notation import format_line, parse_line
from ..rules.variants import Variant
from ..solver import GradedDeal, Level, grade
from .gate import BusyError, search


def daily_deal(request: HttpRequest, variant: Variant, day: date) -> GradedDeal:
    """The first request for a day searches, so call it with no lock held."""
    row = DailyDeal.objects.filter(variant=variant.key, day=day).first()
    if row is None:
        found = search(request, dealer.daily_deal, variant, day)
        if found is None:
            raise BusyError
        columns = {"seed": found.seed, "proof": format_line(found.line), "level": found.level}
        row, _ = DailyDeal.objects.get_or_create(variant=variant.key, day=day, defaults=columns)
    if not row.level:  # stored before there were levels
        row.level = search(request, grade, variant, row.seed)
        row.save(update_fields=["level"])
    return GradedDeal(row.seed, parse_line(row.proof), Level(row.level))
