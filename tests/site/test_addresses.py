import socket
from types import SimpleNamespace

import pytest

from scorpion_site import addresses

INTERFACES = {
    "lo": [(socket.AF_INET, "127.0.0.1"), (socket.AF_INET6, "::1")],
    "wifi": [(socket.AF_INET, "192.0.2.7"), (socket.AF_INET6, "fe80::7%wifi")],
    "cable": [(socket.AF_INET, "198.51.100.9")],
    "unplugged": [(socket.AF_INET, "203.0.113.1")],
}


@pytest.fixture(autouse=True)
def fake_interfaces(monkeypatch):
    found = {
        name: [SimpleNamespace(family=family, address=address) for family, address in entries]
        for name, entries in INTERFACES.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)


def test_listening_everywhere_lists_the_addresses_that_a_phone_could_type():
    assert addresses.urls("0.0.0.0", 8000) == [
        "http://127.0.0.1:8000/",
        "http://192.0.2.7:8000/",
        "http://198.51.100.9:8000/",
    ]


@pytest.mark.parametrize(
    ("address", "url"), [("127.0.0.1", "http://127.0.0.1:80/"), ("::1", "http://[::1]:80/")]
)
def test_one_address_is_listed_alone(address, url):
    assert addresses.urls(address, 80) == [url]
