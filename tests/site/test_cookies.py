"""Our cookies beside a neighbour's, and those that a browser holds under earlier names."""

import pytest
from django.conf import settings
from django.db import OperationalError

from solitaire.cookies import own
from tests.players import PASSWORD

pytestmark = pytest.mark.django_db

NEIGHBOURS = {
    "sessionid": "a" * 32,
    "csrftoken": "b" * 32,
    "messages": "theirs",
    "account_preferences": "dark",
    "scorpion_00000000_sessionid": "c" * 32,
}


def rename(player, prefix):
    jar = player.client.cookies
    for name in [*jar]:
        jar[prefix + name.removeprefix(settings.COOKIE_PREFIX)] = jar.pop(name).value


def test_every_cookie_is_our_own_and_a_neighbours_are_left_alone(player):
    player.client.cookies.load(NEIGHBOURS)
    player.open(4)
    player.play("2C-2")
    player.submit("/settings/", theme="light")
    player.sign_up("ann")
    assert player.results == [(4, "playing")]
    assert player.send_form("/account/delete/", password=PASSWORD).text(".banner")

    jar = {name: cookie.value for name, cookie in player.client.cookies.items()}
    assert {name: jar.pop(name) for name in NEIGHBOURS} == NEIGHBOURS
    names = "sessionid csrftoken preferences account_preferences messages signed_out"
    assert set(jar) == set(map(own, names.split()))


@pytest.mark.parametrize("prefix", ["", "scorpion_12345678_"], ids=["defaults", "before a move"])
def test_an_open_page_plays_on_and_a_neighbour_can_then_take_nothing_over(anyone, prefix):
    anyone.submit("/settings/", theme="dark")
    anyone.open(4)
    anyone.play("2C-2")
    rename(anyone, prefix)
    anyone.client.cookies["scorpion_ffffffff_sessionid"] = "d" * 32

    assert anyone.play("3C-7").moves == 2
    anyone.client.cookies.load(NEIGHBOURS | {"preferences": "light"})

    assert anyone.play("TC-1").moves == 3
    assert anyone.get("/").look == "dark en"


def test_a_sign_in_under_the_old_names_holds_and_a_sign_out_ends_it(player):
    player.sign_up("ann")
    rename(player, "")
    assert player.get("/account/").text("bdi") == "ann"
    player.submit("/account/sign-out/")
    del player.client.cookies[own("sessionid")]
    assert not player.get("/stats/").text("bdi")


def test_a_stumble_of_the_database_does_not_cost_a_guest_their_old_session(player, monkeypatch):
    def fail(rows):
        monkeypatch.undo()
        raise OperationalError

    player.open(4)
    player.play("2C-2")
    rename(player, "")
    monkeypatch.setattr("django.db.models.QuerySet.last", fail)
    assert [player.get("/").moves for _ in range(2)] == [1, 1]


def test_nothing_is_taken_over_in_an_answer_that_others_may_be_given(player):
    player.open(4)
    rename(player, "")
    assert not player.get("/manifest.webmanifest").response.cookies
