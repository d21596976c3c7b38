"""The daily deals found so far."""

from dataclasses import replace
from datetime import date

from django.http import HttpRequest

from ..background.jobs import BusyError, search
from ..game import clock, days, dealer
from ..game.game import Game
from ..game.standing import DailyOffer
from ..models import DailyDeal
from ..rules.notation import format_line, parse_line
from ..rules.variants import Variant
from ..solver import GradedDeal, Level, grade
from .records import Records


def daily_game(request: HttpRequest, variant: Variant, day: date) -> Game:
    """Deals that day's cards. The first request for a day searches, so hold no lock."""
    found = _daily_deal(request, variant, day)
    return replace(dealer.proved_game(variant, found, clock.now()), day=day)


def _daily_deal(request: HttpRequest, variant: Variant, day: date) -> GradedDeal:
    """Finds or stores the day's deal. It keeps its cards, whatever level its weekday now has."""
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


def offer(records: Records, variant: Variant, today: date) -> DailyOffer | None:
    results = records.days(variant)
    if today in results:
        return None
    stored = DailyDeal.objects.filter(variant=variant.key, day=today).only("level").first()
    level = stored.level if stored else days.level_of(today)
    return DailyOffer(level or "", days.current_streak(results, today))
