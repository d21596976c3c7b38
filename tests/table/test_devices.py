"""One account on two devices: the table follows it, and neither device is told anything untrue."""

from datetime import timedelta

import pytest
from django.utils import timezone

from solitaire.models import Account, GameRecord
from tests.cases import winning_line
from tests.players import HTMX, PASSWORD, Page, Player

pytestmark = pytest.mark.django_db

LINE = winning_line("scorpion", 4)
NEW_PASSWORD = {"new_password1": "four runs to win", "new_password2": "four runs to win"}


@pytest.fixture
def desktop(anyone):
    anyone.open(4)
    anyone.sign_up("ann")
    anyone.play(LINE[0])
    return anyone


@pytest.fixture
def phone(desktop):
    phone = Player(htmx=desktop.htmx)
    phone.get("/")
    assert phone.sign_in("ann").key == desktop.page.key
    phone.post("/tips/")
    return phone


def test_the_table_is_the_game_last_played_on_either_device(desktop, phone):
    desktop.open(9)
    assert phone.get("/").deal == ("scorpion", 4)  # looking at a deal is not playing it
    friends = desktop.play("deal")
    page = phone.get("/")
    assert (page.key, page.moves, page.note) == (friends.key, 1, "")

    phone.press(page.soup.select_one("#in-progress [name=game]"))
    phone.play(LINE[1])
    assert (desktop.get("/").deal, desktop.page.moves) == (("scorpion", 4), 2)
    assert desktop.results == [(4, "playing"), (9, "playing")]


def test_a_new_game_is_on_both_tables_before_its_first_move_and_counts_once(desktop, phone):
    dealt = desktop.post("/new/")
    assert phone.get("/").key == dealt.key
    phone.post("/hint/")
    desktop.play("deal")

    assert phone.play("deal").moves == 1  # the very same move, so it is a repeat
    assert phone.results == [(4, "lost"), (dealt.deal[1], "playing")]


def test_a_deal_just_opened_stays_until_the_other_device_plays(desktop, phone):
    phone.open(9)
    assert phone.get("/").deal == ("scorpion", 9)
    desktop.play(LINE[1])
    assert phone.get("/").deal == ("scorpion", 4)


def test_an_action_is_answered_with_its_own_game_whatever_was_played_since(desktop, phone):
    desktop.open(9)
    desktop.play("deal")
    page = phone.post("/hint/")
    assert (page.deal, page.board.has_attr("data-hint")) == (("scorpion", 4), True)


@pytest.mark.parametrize("left_by", ["link", "new game"])
def test_a_win_elsewhere_takes_a_lost_game_off_the_table_but_no_other(desktop, phone, left_by):
    old = phone.post("/tips/").key
    if left_by == "new game":
        desktop.post("/new/")
    desktop.win(28)

    page = phone.get("/")
    assert (page.key == old, page.board["data-runs"], page.note) == (left_by == "link", "0", "")
    assert phone.get("/").key == page.key


def test_moves_that_waited_offline_count_as_played_when_they_were_made(desktop, phone, wait):
    offline = phone.open(9).fields
    wait(3600)
    desktop.play(LINE[1])
    phone.post("/play/", **offline, actions="deal", waited=1_800_000)

    assert desktop.get("/").deal[1] == 4


def test_a_long_spell_offline_counts_as_played_at_its_last_move(desktop, phone, wait):
    offline = phone.open(9).fields
    wait(3600)
    desktop.play(LINE[1])
    wait(1)
    phone.post("/play/", **offline, actions="deal undo", waited=1_800_000, idle=0)
    assert desktop.get("/").deal == ("scorpion", 9)


@pytest.mark.parametrize("since", ["a move", "a new game"])
def test_a_new_game_taken_offline_gives_way_to_what_came_after_it(desktop, phone, wait, since):
    spare = Page(phone.client.get("/spare/", headers=HTMX)).fields
    wait(3600)
    desktop.open(9)
    latest = desktop.post("/deal/" if since == "a move" else "/new/")
    phone.post("/play/", **spare, left=phone.page.key, waited=1_800_000)

    assert (desktop.get("/").key, Player().sign_in("ann").key) == (latest.key, latest.key)


def test_a_new_game_that_is_taken_back_does_not_reach_the_other_device(desktop, phone):
    left = desktop.page.key
    desktop.post("/new/")
    desktop.post("/resume/", game=left)
    assert phone.get("/").key == left


def test_a_hint_before_the_first_move_goes_with_the_game(desktop, phone):
    key = desktop.post("/new/").key
    desktop.post("/hint/")
    phone.get("/")
    phone.finish()
    assert GameRecord.objects.get(key=key, result="won").is_clean is False


def test_a_signed_out_page_cannot_take_the_new_game_that_another_device_shows(desktop, phone):
    board = desktop.post("/new/").fields
    seed = phone.get("/").deal[1]
    desktop.submit("/account/sign-out/")
    desktop.post("/play/", **board, actions="deal")

    phone.finish()
    assert (phone.results, desktop.results) == ([(4, "lost"), (seed, "won")], [])


def test_signing_in_after_a_win_offers_the_game_in_progress(desktop):
    desktop.win(28)
    phone = Player()
    phone.get("/")
    assert phone.sign_in("ann").offer.text == "Back to Scorpion #4"


def test_a_game_dated_by_a_wrong_clock_does_not_hold_the_table(desktop, phone):
    GameRecord.objects.update(played_at=timezone.now() + timedelta(days=900))
    desktop.open(9)
    desktop.play("deal")
    assert phone.get("/").deal == ("scorpion", 9)


def test_signing_up_keeps_a_deal_that_was_only_opened(player):
    player.open(4)
    player.play("deal")
    player.open(9)
    assert player.sign_up("ann").deal == ("scorpion", 9)


def test_a_game_won_elsewhere_is_not_offered(desktop, phone):
    assert "Scorpion #4" in phone.open(9).ways_back
    desktop.finish(LINE[1:])
    assert "Scorpion #4" not in phone.get("/").ways_back


@pytest.mark.parametrize("then", ["opens the table", "plays on its open page"])
def test_a_reset_takes_the_deleted_games_from_other_devices(desktop, phone, then):
    phone.open(9)
    deleted = phone.play("deal").key
    desktop.send_form("/stats/reset/")

    page = phone.get("/") if then == "opens the table" else phone.post("/undo/")
    assert (page.key != deleted, page.moves, page.stats[0]) == (True, 0, "0")
    assert "records were reset" in page.note
    assert (phone.get("/").ways_back, phone.results) == ({}, [])


def test_a_reset_takes_a_deal_that_another_device_got_before_its_first_move(desktop, phone):
    desktop.post("/new/")
    deleted = phone.get("/").key
    desktop.play("deal")
    desktop.send_form("/stats/reset/")
    assert phone.get("/").key != deleted


@pytest.mark.parametrize("why", ["password was changed", "account was deleted"])
def test_a_device_that_was_signed_out_says_so_on_every_page(desktop, phone, why):
    reset = phone.form_on("/stats/reset/")
    if "password" in why:
        desktop.send_form("/account/password/", old_password=PASSWORD, **NEW_PASSWORD)
    else:
        desktop.send_form("/account/delete/", password=PASSWORD)

    paths = ["/stats/", "/stats/history/", "/stats/records.csv", "/stats/reset/", "/account/"]
    pages = [*map(phone.get, paths), phone.submit("/stats/reset/", **reset), phone.get("/")]
    assert [page.status for page in pages] == [200, 200, 403, 403, 200, 403, 200]
    for page in pages:
        assert f"signed out because your {why}" in page.text()
        assert "were reset" not in page.text()
        assert "Nothing here yet" not in page.text()
    assert GameRecord.objects.count() == ("password" in why)
    assert "signed out" not in phone.get("/stats/").text()


def test_a_first_visit_can_reset_its_empty_records():
    assert "Your records were reset" in Player().send_form("/stats/reset/").text()


def test_a_reset_that_was_shown_to_a_guest_spares_the_account(desktop):
    guest = Player()
    guest.open(9)
    guest.play("deal")
    form = guest.form_on("/stats/reset/")
    guest.sign_in("ann")

    page = guest.submit("/stats/reset/", **form)
    assert (page.status, page.text("h1")) == (403, "Nothing was changed")
    assert len(desktop.results) == 2


def test_a_reset_that_was_shown_to_a_member_spares_the_guest(desktop):
    form = desktop.form_on("/stats/reset/")
    desktop.submit("/account/sign-out/")
    desktop.play("deal")

    assert "You are signed out" in desktop.submit("/stats/reset/", **form).text()
    assert GameRecord.objects.count() == 2


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("/account/delete/", {"password": PASSWORD}),
        ("/account/email/", {"password": PASSWORD, "email": "ann@example.org"}),
        ("/account/password/", {"old_password": PASSWORD, **NEW_PASSWORD}),
    ],
)
def test_an_accounts_form_spares_another_account_with_the_same_password(player, path, values):
    player.sign_up("ann")
    form = player.form_on(path)
    player.submit("/account/sign-out/")
    player.sign_up("bob")
    before = list(Account.objects.values())

    assert player.submit(path, **form, **values).status == 403
    assert list(Account.objects.values()) == before
