import re
from dataclasses import replace

import pytest
from axes.models import AccessAttempt
from hypothesis import example, given
from hypothesis import strategies as st

from solitaire.client_address import client_address
from solitaire.models import Account, GameRecord
from solitaire.names import fold_name, fold_strictly
from solitaire.storage import limits
from tests.cases import winning_line
from tests.players import NEW_PASSWORD, PASSWORD, Player

pytestmark = pytest.mark.django_db


def is_signed_in(player):
    return "You are signed in as" in player.get("/account/").text()


def test_signing_up_keeps_the_game_and_the_records(player):
    player.win()
    player.open(28)
    before, old_session = player.play("deal"), player.session_row
    page = player.sign_up("Ann")
    assert (page.columns, page.stats) == (before.columns, ("2", "1", "50%"))
    assert list(old_session.get().get_decoded()) == ["successor", "moved_at"]
    assert player.post("/undo/").stats == ("2", "1", "50%")


def test_signing_in_merges_a_guests_records_exactly_once(player):
    player.win()
    player.sign_up("Ann")
    guest = Player()
    guest.win(28)
    guest.open(1)
    guest.play("deal")
    page = guest.sign_in("ANN")
    assert (page.deal, page.stats) == (("scorpion", 1), ("3", "2", "67%"))
    guest.sign_in("ann")
    guest.submit("/account/sign-out/")
    assert guest.sign_in("ann").stats == ("3", "2", "67%")


def test_two_devices_share_one_game_and_count_it_once(player):
    line = winning_line("scorpion", 4)
    player.open(4)
    player.sign_up("ann")
    player.play(*line[:10])
    phone = Player()
    phone.get("/")
    assert phone.sign_in("ann").moves == 10
    phone.play(*line[10:20])
    page = player.post("/undo/")
    assert (page.outcome, page.moves) == ("behind", 20)
    assert player.play(*line[20:]).stats == ("1", "1", "100%")
    page = phone.post("/undo/")
    assert (page.board["data-runs"], page.stats) == ("4", ("1", "1", "100%"))


def test_signing_out_leaves_nothing_of_the_account(player):
    player.open(777)
    player.sign_up("Annabelle")
    player.play("deal")
    player.post("/new/")
    page = player.submit("/account/sign-out/")
    assert page.stats == ("0", "0", "–")
    for path in ("/", "/stats/", "/stats/history/"):
        assert not re.search(r"Annabelle|#777\b", player.get(path).text())
    assert GameRecord.objects.count() == 1


def test_a_guest_who_signs_out_loses_nothing(player):
    player.open(4)
    player.play("deal")
    assert player.submit("/account/sign-out/").moves == 1


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        *[("Ann", "aNN"), ("Éva", "éVA"), ("Straße", "STRASSE"), ("علی\u200cرضا", "علیرضا")],
        *[("O'Neil", "O’Neil"), ("O’Neil", "o'neil"), ("O'Neil", "O´Neil"), ('"Ace"', "“Ace”")],
        *[("İpek", "ipek"), ("Işık", "ışık"), ("ipek", "İPEK"), ("علی", "علي")],
        *[("Ann--Marie", "Ann—Marie"), ("Ann Lee", "Ann  Lee"), ("Ann ♥", "Ann ♥\ufe0f")],
    ],
)
def test_names_match_however_a_keyboard_spells_them(name, twin):
    assert "You are signed in" in Player().sign_up(name).note
    other = Player()
    assert "That name is taken" in other.sign_up(twin).text()
    other.sign_in(f" {twin} ")
    assert is_signed_in(other)


@given(st.text("aiIİı\u0307\u0301´'’-—\ufe0f\u200b\u200c ẞǰيك\u0654", max_size=6))
@example("İ\u0307pek")
@example("a-\ufe0f-b")
def test_a_stored_form_of_a_name_is_no_other_name(name):
    assert fold_name(fold_name(name)) == fold_name(fold_strictly(name)) == fold_name(name)


def test_a_name_is_taken_if_an_older_account_would_answer_to_it(player):
    Account.objects.create(username="O’Neil", folded_name=fold_strictly("O’Neil"))
    assert "That name is taken" in player.sign_up("o’neil").text()


@pytest.mark.parametrize("name", ["<b id=x>Ann</b>", "=1+1", '"><script>'])
def test_a_name_stays_text(player, name):
    player.sign_up(name)
    player.play("deal")
    for page in (player.get("/account/"), player.get("/stats/")):
        assert page.soup.select_one("bdi").string == name
    assert name not in player.get("/stats/records.csv").html
    assert Player().sign_up(name).soup.select_one("[name=username]")["value"] == name


def test_a_weak_password_is_explained(player):
    assert "too common" in player.sign_up("ann", password1="password", password2="password").text()
    assert not Account.objects.exists()


def test_changing_the_password_keeps_this_game_and_signs_out_other_devices(player):
    player.sign_up("ann")
    player.play("deal")
    phone = Player()
    phone.sign_in("ann")
    player.submit("/account/password/", old_password=PASSWORD, **NEW_PASSWORD)
    assert player.get("/").moves == 1
    assert is_signed_in(player)
    page = phone.post("/undo/")
    assert "signed out because your password was changed" in page.note
    assert (page.stats[0], page.offer["href"]) == ("0", "/account/sign-in/")
    assert "You are signed in" in phone.sign_in("ann", NEW_PASSWORD["new_password1"]).note
    assert is_signed_in(phone)


def test_deleting_the_account_deletes_its_records_on_every_device(player):
    player.sign_up("ann")
    player.play("deal")
    phone = Player()
    phone.sign_in("ann")
    assert "not your password" in player.submit("/account/delete/", password="wrong").text()
    player.submit("/account/delete/", password=PASSWORD)
    assert set(phone.session) == {"renewed", "tips", "mishap", "cleared_at"}
    page = phone.post("/undo/")
    assert (page.stats[0], page.note) == (
        "0",
        "You were signed out because your account was deleted.",
    )
    assert not Account.objects.exists()
    assert not GameRecord.objects.exists()


def test_wrong_passwords_lock_out_the_guesser_but_not_the_player():
    Player().sign_up("ann")
    guesser, owner = Player(address="127.0.0.9"), Player()
    for attempt in range(10):
        guesser.sign_in("ANN" if attempt % 2 else "ann", "wrong")
    page = guesser.sign_in("Ann")
    assert page.status == 429
    assert "Try again in 10 minutes" in page.text()
    owner.sign_in("ann")
    assert is_signed_in(owner)


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/account/delete/", "password"),
        ("/account/email/", "password"),
        ("/account/password/", "old_password"),
    ],
)
def test_wrong_passwords_on_any_form_count_towards_the_lock_out(player, path, field):
    more = NEW_PASSWORD if field == "old_password" else {}
    player.sign_up("O’Neil")
    for _ in range(5):
        assert "not your password" in player.submit(path, **{field: "a guess"}, **more).text()
    assert not re.search("a guess|four runs", str(list(AccessAttempt.objects.values())))
    for _ in range(5):
        Player().sign_in("o'neil", "a guess")

    assert player.submit(path, **{field: PASSWORD}, **more).status == 429
    assert Account.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("proxies", "address"), [(0, "127.0.0.1"), (1, "127.0.0.3"), (5, "127.0.0.1")]
)
def test_only_trusted_proxies_can_name_the_client(rf, settings, proxies, address):
    settings.PROXY_COUNT = proxies
    request = rf.get("/", headers={"X-Forwarded-For": "127.0.0.2, 127.0.0.3"})
    assert client_address(request) == address


def test_with_no_mail_set_up_no_address_is_asked_for(player):
    assert not player.get("/account/sign-up/").soup.select("[name=email]")
    assert player.get("/account/reset/").status == 404


@pytest.mark.parametrize("name", ["\u200c", "a\u200bb", "a\u202eb", "a\tb"], ids=ascii)
def test_a_name_with_invisible_characters_is_refused(player, name):
    assert "invisible or control characters" in player.sign_up(name).text()


def test_only_accepted_sign_ups_count_against_an_address(monkeypatch):
    monkeypatch.setattr("solitaire.accounts.views.SIGN_UPS", replace(limits.SIGN_UPS, per_minute=2))
    for _ in range(3):
        assert (
            "too common" in Player().sign_up("p", password1="password", password2="password").text()
        )
    assert [Player().sign_up(f"p{n}").status for n in range(3)] == [200, 200, 429]
    assert Player(address="127.0.0.9").sign_up("ann").status == 200


def test_a_password_like_the_name_is_refused_in_a_whole_sentence():
    name = "annabella77"
    page = Player(language="de").submit(
        "/account/sign-up/", username=name, password1=name, password2=name
    )
    assert "Dieses Passwort ähnelt zu sehr Ihrem Namen" in page.text()
