"""Limits on how often a client may do costly things.

The counts live in the database, where all servers share them and an increment is atomic. The
rate-limiting libraries need Redis or Memcached for that.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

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


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Gives django-axes the folded name, so that spelling it another way earns no more guesses."""
    typed = (credentials or request.POST).get("username") or ""
    return fold_name(str(typed)).replace("\0", "")[:255]
