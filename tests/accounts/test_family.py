"""A server for a few people: closed sign-up, and `scorpion players`."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from solitaire.models import Account, GameRecord
from tests.players import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann(player):
    player.sign_up("Ann")
    player.open(4)
    player.play("2C-2")
    return player


def players(monkeypatch, *arguments, typed=""):
    output = StringIO()
    monkeypatch.setattr("sys.stdin", StringIO(typed))
    call_command("players", *arguments, stdout=output)
    return output.getvalue().splitlines()


def test_with_sign_up_closed_guests_and_accounts_play_on(ann, settings):
    settings.IS_SIGN_UP_OPEN = False
    guest, phone = Player(), Player()

    assert guest.get("/account/sign-up/").text("h1") == "Sign-up is closed"
    assert guest.sign_up("bob").status == 403
    assert Account.objects.count() == 1
    guest.open(4)
    assert guest.play("deal").moves == phone.sign_in("ann").moves == 1
    for path in ("/", "/stats/", "/rules/", "/account/sign-in/"):
        assert "/sign-up/" not in guest.get(path).html


def test_the_accounts_are_listed_with_their_games(ann, monkeypatch):
    Account.objects.create(username="\x1b[2Jbob", email="bob@example.org")
    today = f"{Account.objects.get(username='Ann').last_login:%Y-%m-%d}"
    assert sorted(line.split() for line in players(monkeypatch)[1:]) == [
        ["0", "never", "�[2Jbob", "<bob@example.org>"],
        ["1", today, "Ann"],
    ]


def test_no_address_can_drive_the_terminal(monkeypatch):
    Account.objects.create(username="bob", email='"\x1b]0;x\x07"@a\u202eb.example')
    assert players(monkeypatch)[1].endswith('bob <"�]0;x�"@a�b.example>')


@pytest.mark.parametrize("name", ["علی\u200cرضا", "क्\u200dष", "👩\u200d🚀 Ann"], ids=ascii)
def test_a_name_is_listed_as_it_is_and_can_be_pasted(player, monkeypatch, name):
    player.sign_up(name)
    listed = players(monkeypatch)[1].split(maxsplit=2)[2]
    assert listed == name
    assert players(monkeypatch, "--remove", listed, typed="y") == [f"Removed “{name}”."]


def test_an_account_is_removed_with_its_records_and_its_devices_are_told(ann, monkeypatch, capsys):
    guest = Player()
    guest.open(7)
    guest.play("deal")

    assert players(monkeypatch, "--remove", " ANN ", typed="Y\n") == ["Removed “Ann”."]

    assert "“Ann” and 1 game for good?" in capsys.readouterr().out
    assert [row.seed for row in GameRecord.objects.all()] == [7]
    assert "your account was deleted" in ann.get("/").note
    assert players(monkeypatch) == ["There are no accounts. Guests need none."]


@pytest.mark.parametrize(("name", "typed"), [("ann", ""), ("ann", "\n"), ("ann", "n"), ("an", "y")])
def test_nothing_is_removed_without_a_yes_or_under_another_name(ann, monkeypatch, name, typed):
    with pytest.raises(CommandError, match=r"Nothing was removed|No account is named “an”"):
        players(monkeypatch, "--remove", name, typed=typed)
    assert ann.results == [(4, "playing")]
