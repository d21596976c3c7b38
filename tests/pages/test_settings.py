"""A guest's settings stay in the browser, and an account's follow it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from solitaire.cookies import own
from tests.players import Player

pytestmark = pytest.mark.django_db


def look(player, path="/"):
    root = player.get(path).soup.html
    return " ".join([*root["class"], root["lang"]])


@pytest.mark.parametrize("path", ["/", "/stats/", "/no-such-page/"])
def test_settings_are_remembered_on_every_page(player, path):
    player.submit("/settings/", theme="dark", on=["four-colour", "junk", "hide-clock"])
    assert look(player, path) == "dark four-colour hide-clock en"
    assert player.client.cookies[own("preferences")].value == "dark.four-colour.hide-clock"


@pytest.mark.parametrize("path", ["/", "/rules/", "/settings/", "/no-such-page/"])
def test_a_change_on_one_device_shows_on_the_next_page_of_another(path):
    desktop, phone = Player(), Player()
    desktop.sign_up("ann")
    phone.sign_in("ann")
    desktop.submit("/settings/", theme="dark", on=["large-print"], language="ru")
    assert look(phone, path) == "dark large-print ru"
    assert phone.post("/hint/").board["lang"] == "ru"


def test_a_new_account_takes_the_guests_settings():
    desktop, phone = Player(), Player()
    desktop.submit("/settings/", theme="light", on=["sound"], language="es")
    desktop.sign_up("ann")
    phone.sign_in("ann")
    assert look(phone) == "light sound es"


def test_the_guests_settings_give_way_to_an_accounts_and_return():
    desktop, shared = Player(), Player()
    desktop.sign_up("ann")
    desktop.submit("/settings/", theme="dark")
    shared.submit("/settings/", theme="light", on=["large-print"])
    shared.sign_in("ann")
    assert look(shared) == look(desktop) == "dark en"
    shared.submit("/settings/", theme="dark", language="fr")
    shared.submit("/account/sign-out/")
    assert look(shared) == "light large-print en"
    assert not shared.client.cookies[own("account_preferences")].value


def test_a_device_signed_in_before_accounts_had_settings_keeps_its_own(player):
    player.sign_up("ann")
    player.client.cookies["preferences"] = "dark.four-colour"
    assert look(player) == "dark four-colour en"


def test_a_move_does_not_look_them_up(player):
    player.sign_up("ann")
    player.submit("/settings/", language="de")
    player.open(4)
    with CaptureQueriesContext(connection) as queries:
        assert player.play("2C-2").board["lang"] == "de"
    assert not [query for query in queries if "solitaire_signin" in query["sql"]]
