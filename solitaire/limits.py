"""Limits on how often a client may do costly things.

The counts live in the database, where all servers share them and an increment is atomic. The
rate-limiting libraries need Redis or Memcached for that.
"""

import hashlib
import ipaddress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from .models import Usage, fold_name

WINDOW = timedelta(minutes=1)


class OverLimitError(Exception):
    """The message is for the player."""


@dataclass(frozen=True, slots=True)
class Limit:
    what: str
    per_minute: int

    def spend(self, client: str) -> None:
        now = timezone.now()
        fresh = {"since": now, "count": 0}
        with transaction.atomic():
            usage, _ = Usage.objects.select_for_update().get_or_create(
                key=hashlib.sha256(f"{self.what} {client}".encode()).hexdigest(), defaults=fresh
            )
            if now - usage.since >= WINDOW:
                usage.since, usage.count = now, 0
            if usage.count >= self.per_minute:
                raise OverLimitError(
                    f"Too many {self.what}: the limit is {self.per_minute} a minute. "
                    "Please try again in a minute."
                )
            usage.count += 1
            usage.save()


SOLVER_CALLS = Limit("questions for the solver", 300)
QUICK_SEARCHES = Limit("hints and new deals", 600)
SIGN_UPS = Limit("sign-ups from your address", 20)
PASSWORD_CHECKS = Limit("password attempts from your address", 60)
RESET_MAILS = Limit("password resets from your address", 5)


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends its caller, so anything further left is the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*forwarded, request.META["REMOTE_ADDR"]]
    try:
        return str(ipaddress.ip_address(hops[-1 - settings.PROXY_COUNT].strip()))
    except (IndexError, ValueError):
        return str(hops[-1])


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """For django-axes, so that changing a name's letter case earns no more guesses."""
    typed = (credentials or request.POST).get("username") or ""
    return fold_name(str(typed)).replace("\0", "")[:255]
