"""Limits on how often a client may do costly things.

The counts live in the database, where all servers share them and an increment is atomic. The
rate-limiting libraries need Redis or Memcached for that.
"""

import ipaddress
import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..models import Usage
from ..names import fold_name

WINDOW = timedelta(minutes=1)
CLOCK_SKEW = timedelta(seconds=5)  # between servers

_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


class OverLimitError(Exception):
    """The message is for the player."""


@dataclass(frozen=True, slots=True)
class Limit:
    what: str
    per_minute: int
    complaint: Promise  # with the blank `limit`

    def spend(self, address: str) -> None:
        # Keyed with the site's secret: there are few enough addresses to hash them all.
        key = salted_hmac(self.what, address, algorithm="sha256").hexdigest()
        with transaction.atomic():
            usage, _ = Usage.objects.select_for_update().get_or_create(
                key=key, defaults={"since": timezone.now(), "count": 0}
            )
            now = timezone.now()
            if not -CLOCK_SKEW < now - usage.since < WINDOW:  # the clock may have been set back
                usage.since, usage.count = now, 0
            if usage.count >= self.per_minute:
                complaint = str(self.complaint).format(limit=self.per_minute)
                raise OverLimitError(
                    " ".join([complaint, gettext("Please try again in a minute.")])
                )
            usage.count += 1
            usage.save()


# A school class shares one address.
SIGN_UPS = Limit(
    "sign-ups from your address",
    60,
    _("Too many sign-ups from your address: the limit is {limit} a minute."),
)
PASSWORD_CHECKS = Limit(
    "password attempts from your address",
    120,
    _("Too many password attempts from your address: the limit is {limit} a minute."),
)
RESET_MAILS = Limit(
    "password resets from your address",
    10,
    _("Too many password resets from your address: the limit is {limit} a minute."),
)


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends its caller, so anything further left is the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*forwarded, request.META["REMOTE_ADDR"]]
    try:
        hop = hops[-1 - settings.PROXY_COUNT].strip()
        if with_port := _WITH_PORT.fullmatch(hop):
            hop = with_port[1] or with_port[2]
        return str(ipaddress.ip_address(hop))
    except (IndexError, ValueError):
        return str(hops[-1])


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """For django-axes, so that spelling a name another way earns no more guesses."""
    typed = (credentials or request.POST).get("username") or ""
    return fold_name(str(typed)).replace("\0", "")[:255]
