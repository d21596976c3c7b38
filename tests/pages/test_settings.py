"""A guest's settings stay in the browser, and an account's follow it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from solitaire.cookies import own
from solitaire.display import preferences
from tests.players import Player

pytestmark = pytest.mark.django_db


def look(player, path="/"):
    return player.get(path).look


@pytest.mark.parametrize("path", ["/", "/stats/", "/no-such-page/"])
def test_settings_are_remembered_on_every_page(player, path):
    player.submit("/settings/", theme="dark", on=["four-colour", "junk", "hide-clock"])
    assert look(player, path) == "dark four-colour hide-clock en"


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
    assert (look(shared), look(desktop)) == ("dark large-print en", "dark en")
    shared.submit("/settings/", theme="dark", language="fr")
    shared.submit("/account/sign-out/")
    assert look(shared) == "light large-print en"
    assert not shared.client.cookies[own("account_preferences")].value


def test_a_device_signed_in_before_accounts_had_settings_keeps_its_own(player):
    player.sign_up("ann")
    player.client.cookies["preferences"] = "dark.four-colour"
    assert look(player) == "dark four-colour en"


def settings_form(player):
    """What the page would send if nothing on it were touched."""
    form = player.get("/settings/").soup.select_one("#settings")
    language = form.select_one("[selected]")
    return {
        **{field["name"]: field["value"] for field in form.select("[type=hidden]")},
        **{radio["name"]: radio["value"] for radio in form.select("[type=radio][checked]")},
        "on": [box["value"] for box in form.select("[name=on][checked]")],
        "language": language["value"] if language else "",
    }


def change(player, **values):
    return player.submit("/settings/", **settings_form(player) | values)


@pytest.fixture
def devices():
    laptop, phone = Player(), Player()
    laptop.sign_up("ann")
    phone.sign_in("ann")
    return laptop, phone


@pytest.mark.parametrize(("changed", "theme"), [({}, "system"), ({"theme": "dark"}, "dark")])
@pytest.mark.parametrize("where", ["another device", "a guest's other tab"])
def test_a_page_left_open_changes_only_what_was_changed_on_it(devices, where, changed, theme):
    laptop, phone = devices if where == "another device" else [Player()] * 2
    change(laptop, on=["sound"])
    left_open = settings_form(laptop)
    change(phone, on=["large-print"], language="de")

    laptop.submit("/settings/", **left_open | changed)

    assert look(phone) == look(laptop) == f"{theme} large-print de"


@pytest.mark.parametrize("shown_to", ["a guest", "ann"])
@pytest.mark.parametrize("sent_by", ["bob", "the other"])
def test_a_form_is_only_for_the_player_it_was_shown_to(devices, shown_to, sent_by):
    browser = devices[0] if shown_to == "ann" else Player()
    form = settings_form(browser)
    browser.submit("/account/sign-out/")
    if sent_by == "bob":
        browser.sign_up("bob")
    elif shown_to == "a guest":
        browser.sign_in("ann")

    assert browser.submit("/settings/", **form | {"theme": "dark"}).status == 403
    assert look(browser) == look(devices[1]) == "system en"


def test_a_guests_form_outlasts_the_start_of_their_session(player):
    form = settings_form(player)
    player.open(4)
    player.submit("/settings/", **form | {"theme": "dark"})
    assert look(player) == "dark en"


@pytest.mark.parametrize("save", [change, lambda it, **form: it.submit("/settings/", **form)])
@pytest.mark.parametrize("theme", ["system", "dark"])
def test_signing_in_leaves_what_the_account_never_chose(save, theme):
    laptop, phone = Player(), Player()
    laptop.sign_up("ann")
    save(laptop, theme=theme, language="")
    change(phone, on=["large-print"], language="fr")
    phone.sign_in("ann")
    assert (look(phone), look(laptop)) == (f"{theme} large-print fr", f"{theme} en")


def test_turning_a_setting_off_is_a_choice_that_follows_the_account(devices):
    laptop, tablet = devices[0], Player()
    change(tablet, theme="dark", on=["sound"], language="fr")
    tablet.sign_in("ann")
    change(laptop, theme="light", on=["sound"], language="de")
    change(laptop, theme="system", on=[], language="")
    assert look(tablet) == "system en"


def test_signing_in_on_a_friends_device_brings_none_of_its_settings_home(devices):
    friends = Player()
    change(friends, theme="dark", language="ja")
    friends.sign_in("ann")
    change(friends, on=["four-colour"])
    assert (look(friends), look(devices[1])) == ("dark four-colour ja", "system four-colour en")


def test_a_program_sets_them_all_whatever_its_cookies_last_saw(devices):
    program, phone = devices
    change(phone, theme="dark", on=["sound"], language="de")
    program.submit("/settings/", on=["large-print"])
    assert look(phone) == "system large-print de"


def test_a_program_leaves_the_choices_that_it_does_not_name(player):
    change(player, felt="blue", back="stars")
    player.submit("/settings/", theme="dark")
    assert look(player) == "dark blue stars en"


def test_every_value_of_every_choice_follows_the_account(devices):
    laptop, phone = devices
    for name, choice in preferences.CHOICES.items():
        for value in reversed(choice.values):
            change(laptop, **{name: value})
            assert value in phone.get("/").soup.html["class"]


def test_no_two_settings_share_a_class():
    values = [value for choice in preferences.CHOICES.values() for value in choice.values]
    classes = [*values, *preferences.SWITCHES]
    assert len(set(classes)) == len(classes)


def test_a_devices_own_last_as_long_as_it_keeps_coming_back(player):
    change(player, on=["large-print"])
    player.open(4)
    player.tamper(renewed=0)
    renewed = player.get("/").response.cookies
    assert renewed[own("preferences")]["max-age"] == renewed[own("sessionid")]["max-age"]
    assert look(player) == "system large-print en"


def test_a_move_does_not_look_them_up(player):
    player.sign_up("ann")
    player.submit("/settings/", language="de")
    player.open(4)
    with CaptureQueriesContext(connection) as queries:
        assert player.play("2C-2").board["lang"] == "de"
    assert not [query for query in queries if "solitaire_signin" in query["sql"]]
