"""Forms sent twice, and requests that cross a change of cookie."""

import re
from copy import deepcopy

import pytest

from solitaire.cookies import own
from solitaire.models import Account
from tests.players import HTMX, NEW_PASSWORD, PASSWORD, Player

pytestmark = pytest.mark.django_db


@pytest.fixture(params=[True, False], ids=["first answer lost", "first answer's cookies kept"])
def double_click(request):
    def send(player, path, **values):
        page = player.get("/account/" if "sign-out" in path else path)
        form = values | {"csrfmiddlewaretoken": page.soup.select_one("[name^=csrf]")["value"]}
        cookies = deepcopy(player.client.cookies)
        assert player.client.post(path, form).status_code == 302
        if request.param:
            player.client.cookies = cookies
        return player.seen(player.client.post(path, form, follow=True))

    return send


@pytest.fixture
def guest(player):
    player.open(4)
    player.play("2C-2")
    return player


@pytest.fixture
def member(guest):
    guest.sign_up("ann")
    return guest


def assert_signed_in_at_the_same_game(player):
    assert "You are signed in as ann" in player.get("/account/").text()
    page = player.get("/")
    assert (page.deal, page.moves) == (("scorpion", 4), 1)


def test_sign_up(guest, double_click):
    values = {"username": "ann", "password1": PASSWORD, "password2": PASSWORD}
    assert "You are signed in" in double_click(guest, "/account/sign-up/", **values).note
    assert_signed_in_at_the_same_game(guest)
    assert guest.results == [(4, "playing")]


def test_sign_in(guest, double_click):
    elsewhere = Player()
    elsewhere.sign_up("ann")
    elsewhere.play("deal")
    guest.post("/play/", actions="undo redo")  # so its game is the last played
    double_click(guest, "/account/sign-in/", username="ann", password=PASSWORD)
    assert_signed_in_at_the_same_game(guest)
    assert len(guest.results) == 2


def test_change_password(member, double_click):
    page = double_click(member, "/account/password/", old_password=PASSWORD, **NEW_PASSWORD)
    assert page.text().count("Your password was changed") == 1
    assert_signed_in_at_the_same_game(member)


def test_sign_out(member, double_click):
    page = double_click(member, "/account/sign-out/")
    assert page.stats[0] == "0"
    assert page.note.startswith("You are signed out.")


def test_delete(member, double_click):
    assert "were deleted" in double_click(member, "/account/delete/", password=PASSWORD).text()
    assert not Account.objects.exists()


def test_reset_password(with_mail, mailoutbox, double_click):
    Player().sign_up("ann", email="ann@example.org")
    player = Player()
    player.submit("/account/reset/", email="ann@example.org")
    link = re.search(r"/account/reset/\S+", mailoutbox[0].body)[0]
    assert "Sign in with the new one" in double_click(player, link, **NEW_PASSWORD).text()
    assert "already used" in player.get(link).text()


def test_a_move_that_crosses_a_sign_in_gets_no_cookie_and_can_be_sent_again(guest):
    moving = Player()
    moving.client.cookies, moving.page = deepcopy(guest.client.cookies), guest.page
    guest.sign_up("ann")
    response = moving.client.post("/deal/", moving.page.fields, headers=HTMX)
    assert (response.status_code, own("sessionid") in response.cookies) == (503, False)
    moving.client.cookies = guest.client.cookies
    assert moving.play("deal").moves == 2


def test_the_cookie_from_before_a_sign_in_never_reaches_the_account(guest, monkeypatch):
    planted = Player()
    planted.client.cookies = deepcopy(guest.client.cookies)
    guest.sign_up("ann")
    for page in (planted.get("/account/"), planted.sign_up("ann", password1="a guess")):
        assert (page.status, own("sessionid") in page.response.cookies) == (503, False)
    assert planted.results == []
    monkeypatch.setattr("solitaire.storage.session_store.FORWARDING_SECONDS", 0)
    assert planted.get("/").stats[0] == "0"
