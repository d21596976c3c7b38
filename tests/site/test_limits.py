from datetime import timedelta

import pytest

from solitaire.client_address import client_address
from solitaire.models import Usage
from solitaire.storage.limits import Limit, OverLimitError

ONE_TRY = Limit("tries", 1, "Too many tries: the limit is {limit} a minute.")


@pytest.mark.django_db
@pytest.mark.parametrize("change", [timedelta(minutes=1), timedelta(hours=-3)], ids=["on", "back"])
def test_a_limit_holds_one_address_for_a_minute_even_if_the_clock_is_set_back(set_clock, change):
    ONE_TRY.spend("192.0.2.1")
    ONE_TRY.spend("192.0.2.2")
    set_clock(timedelta(seconds=59))
    with pytest.raises(OverLimitError, match="Too many tries: the limit is 1 a minute"):
        ONE_TRY.spend("192.0.2.1")

    set_clock(change)

    ONE_TRY.spend("192.0.2.1")
    with pytest.raises(OverLimitError):
        ONE_TRY.spend("192.0.2.1")


@pytest.mark.django_db
def test_an_address_cannot_be_recognised_without_the_secret_key(settings):
    for settings.SECRET_KEY in ("a" * 50, "b" * 50):
        ONE_TRY.spend("192.0.2.1")

    assert Usage.objects.count() == 2


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1:80, 192.0.2.2:81", "192.0.2.1"),
        (5, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1:54321", "192.0.2.1"),
        (1, "2001:DB8::1", "2001:db8::1"),
        (1, "2001:db8::1:80", "2001:db8::1:80"),
        (1, "[2001:db8::1]", "2001:db8::1"),
        (1, "[2001:db8::1]:54321", "2001:db8::1"),
        (1, "[]", "127.0.0.1"),
        (1, "unknown:80", "127.0.0.1"),
    ],
)
def test_only_trusted_proxies_name_the_client(rf, settings, proxies, forwarded, address):
    settings.PROXY_COUNT = proxies

    assert client_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address
