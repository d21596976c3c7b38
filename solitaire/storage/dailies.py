"""The daily deals found so far."""

from datetime import date

from ..game import dealer
from ..models import DailyDeal
from ..rules.notation import format_line, parse_line
from ..rules.variants import Variant
from ..solver import GradedDeal, Level, grade
from .gate import BusyError


def stored(variant: Variant, day: date) -> GradedDeal | None:
    row = DailyDeal.objects.filter(variant=variant.key, day=day).exclude(level="").first()
    return GradedDeal(row.seed, parse_line(row.proof), Level(row.level)) if row else None


def find_and_store(variant: Variant, day: date) -> GradedDeal:
    """It searches. A deal that is already stored keeps its cards, and is only graded."""
    row = DailyDeal.objects.filter(variant=variant.key, day=day).first()
    if row is None:
        found = dealer.daily_deal(variant, day)
        if found is None:
            raise BusyError
        columns = {"seed": found.seed, "proof": format_line(found.line), "level": found.level}
        row, _ = DailyDeal.objects.get_or_create(variant=variant.key, day=day, defaults=columns)
    if not row.level:
        row.level = grade(variant, row.seed)
        row.save(update_fields=["level"])
    return GradedDeal(row.seed, parse_line(row.proof), Level(row.level))
