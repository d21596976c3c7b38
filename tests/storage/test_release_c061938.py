"""Rows, cookies and open pages that commit c061938 made. Never regenerate the files."""

import pytest

from solitaire.models import Account
from tests.cases import winning_line
from tests.players import PASSWORD, Player
from tests.storage.releases import browser, from_open_page, stored, upgrade_from

BROWSERS = stored("c061938", "browsers")
LINE = winning_line("scorpion", 4)


@pytest.fixture(autouse=True)
def _upgraded(transactional_db, settings):
    settings.SECRET_KEY = BROWSERS["secret_key"]
    upgrade_from("c061938", "0003_carry_over_format_1")


def test_each_device_keeps_its_table_and_each_result_stays_until_its_game_is_played():
    names = ("desktop", "phone", "after_new_game", "stuck_guest")
    desktop, phone, _, guest = devices = [browser(BROWSERS[name]) for name in names]
    for name, device in zip(names, devices, strict=True):
        assert (device.get("/").deal[1], device.page.outcome) == (BROWSERS[name]["seed"], "done")
        lines = device.get("/stats/records.csv").html.splitlines()
        assert [line.rpartition(",")[0] for line in lines] == BROWSERS[name]["csv"]
    assert desktop.results == [(28, "won"), (4, "lost"), (9, "lost"), (11, "playing")]
    assert guest.results == [(7, "lost"), (1151, "playing")]
    assert list(guest.get("/").ways_back) == ["Scorpion #7", "Scorpion #8"]

    page = from_open_page(desktop, "/play/", BROWSERS["desktop"]["fields"], actions=LINE[4])
    assert (phone.get("/").key, phone.page.moves) == (page.key, 5)
    assert desktop.results == [(28, "won"), (4, "playing"), (9, "lost"), (11, "playing")]


def test_no_account_is_locked_out_by_names_that_now_fold_alike():
    def name_of(typed, password=PASSWORD):
        player = Player()
        player.sign_in(typed, password)
        return player.get("/account/").text("bdi")

    for account in Account.objects.all():
        account.save()  # as `scorpion changepassword` does
    assert (name_of("o’neil"), name_of("o'neil", "four runs to win")) == ("O’Neil", "O'Neil")
    assert [name_of(typed) for typed in ("İpek", "ipek", "IPEK")] == ["İpek"] * 3
    assert [name_of(typed) for typed in ("D’Arcy", "d'arcy")] == ["D’Arcy"] * 2


def test_a_day_played_before_a_late_upgrade_keeps_its_cards(wait):
    played = BROWSERS["late_daily"]
    link = f"/daily/?variant=scorpion&date={played['day']}"
    assert (played["day"], played["level"] != "gentle") == ("2027-01-05", True)

    page = Player().get(link)
    assert (page.deal[1], page.board["data-level"]) == (played["seed"], played["level"])
    assert browser(played).get(link).moves == 1
    assert Player().get("/daily/?variant=scorpion&date=2027-01-04").board["data-level"] == "gentle"
