"""Rows, cookies and open pages that commit 3906e7b made. Never regenerate the files."""

import pytest

from tests.cases import winning_line
from tests.players import PASSWORD, Player
from tests.storage.releases import browser, from_open_page, stored, upgrade_from

BROWSERS = stored("3906e7b", "browsers")
GUEST, MEMBER = BROWSERS["guest"], BROWSERS["member"]
LINE = winning_line("scorpion", 4)


@pytest.fixture(autouse=True)
def _upgraded(transactional_db, settings):
    settings.SECRET_KEY = BROWSERS["secret_key"]
    settings.PASSWORD_HASHERS = ["solitaire.accounts.hashers.PooledHasher"]
    upgrade_from("3906e7b", "0001_initial")


def test_a_guest_keeps_the_table_the_games_set_aside_and_the_records():
    guest = browser(GUEST)
    rows = [row.rsplit(",", 3) for row in guest.get("/stats/records.csv").html.splitlines()]
    # The one correction: the restarted game's two moves.
    assert [row[0] for row in rows] == [r.replace(",lost,0,", ",lost,2,") for r in GUEST["csv"]]
    assert {row[2] for row in rows[1:]} == {"no"}

    resent = from_open_page(guest, "/undo/", GUEST["fields_before_last_undo"], intent="lost answer")
    assert (resent.outcome, resent.columns) == ("behind", GUEST["columns"])  # and not played twice
    assert from_open_page(guest, "/redo/", GUEST["fields"]).moves == 4
    page = guest.get("/")
    assert (page.note, page.stats, page.soup.select(".tip")) == ("", ("3", "1", "33%"), [])

    assert list(page.ways_back)[::2] == ["Scorpion #1151", "Scorpion #28"]
    guest.post("/resume/", game=page.ways_back["Scorpion #1151"])
    assert guest.post("/redo/").moves == 1
    assert "Random deal" in guest.post("/new/").text(".caption")
    assert "With the solver" in guest.win(28).text(".kind")


def test_a_member_stays_signed_in_and_wins_from_the_open_page_but_not_cleanly():
    member = browser(MEMBER)
    page = from_open_page(member, "/move/", MEMBER["fields"], card=LINE[-1][:2])
    assert page.text(".kind").startswith("With Undo or Hint")
    assert "Your friend took" in page.note
    assert "You are signed in as Ann" in member.get("/account/").text()

    laptop = Player()
    assert laptop.sign_in("ann").stats == ("1", "1", "100%")
    laptop.submit("/account/delete/", password=PASSWORD)
    assert "game" not in member.session


def test_links_and_daily_deals_open_and_a_deleted_account_is_gone_from_its_devices():
    visitor = Player()
    assert visitor.get(f"{BROWSERS['replay']}?move=49").board["data-runs"] == "4"
    assert "A friend won this deal" in visitor.get(BROWSERS["shared"]).note
    daily = visitor.get("/daily/?variant=wasp&date=2026-03-01")
    assert daily.deal == ("wasp", BROWSERS["daily_seed"])
    assert daily.board["data-level"]
    assert browser(GUEST).get("/daily/?variant=wasp&date=2026-03-01").moves == 1

    device = browser(BROWSERS["device_of_deleted_account"])
    assert list(device.session) == ["mishap"]
    assert "account was deleted" in device.get("/").note
