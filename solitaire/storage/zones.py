"""The player's time zone, which the page's script leaves in a cookie."""

from datetime import UTC, date, datetime, tzinfo
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

from .. import cookies
from ..game import clock

COOKIE = "zone"

_known_zones = cache(available_timezones)


def zone_of(request: HttpRequest) -> tzinfo:
    name = unquote(cookies.read(request, COOKIE))
    return ZoneInfo(name) if name and name in _known_zones() else UTC


def today(request: HttpRequest) -> date:
    return datetime.fromtimestamp(clock.now() / 1000, zone_of(request)).date()
