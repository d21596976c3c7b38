from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest

from solitaire.cookies import own
from solitaire.models import DailyDeal
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import VARIANTS
from tests.players import Page, Player

pytestmark = pytest.mark.django_db


def today():
    return datetime.now(UTC).date()


@pytest.mark.parametrize("typed", ["%234", "+4+", "004", "4.", "４"])
def test_a_link_answers_with_its_deal_even_without_cookies(client, typed):
    page = Page(client.get(f"/?seed={typed}&variant=easy-scorpion"))
    assert (page.status, page.deal) == (200, ("easy", 4))
    for tag in ("og:title", "og:description"):
        content = page.soup.select_one(f"[property='{tag}']")["content"]
        assert "Easy Scorpion" in content
        assert "#4" in content


@pytest.mark.parametrize(
    ("query", "allowed"),
    [
        *[(f"seed={bad}", "0 to 4294967295") for bad in ("abc", "-1", "4.5", "4294967296", "<b>")],
        ("seed=4&variant=spider", f"{', '.join([*VARIANTS][:-1])} and {[*VARIANTS][-1]}"),
    ],
)
def test_a_bad_link_is_explained_and_leaves_the_game_alone(player, query, allowed):
    player.open(4)
    before = player.play("2C-2")
    page = player.get(f"/?{query}")
    assert page.status == 400
    assert allowed in page.text()
    assert query.split("=")[-1] in page.text()
    assert player.get("/").columns == before.columns


@pytest.mark.parametrize("path", ["/", "/?seed=&variant=", "/?seed=4", "/?variant=wasp"])
def test_these_addresses_resume_the_game_in_progress(player, path):
    player.open(4, "wasp")
    player.play("2C-2")
    page = player.get(path)
    assert (page.deal, page.moves) == (("wasp", 4), 1)


def test_a_link_keeps_the_current_rules_and_a_variant_alone_deals(player):
    player.open(4, "wasp")
    assert player.get("/?seed=1").deal == ("wasp", 1)
    assert player.get("/?variant=easy").deal[0] == "easy"


def test_a_link_to_a_deal_left_unfinished_offers_the_earlier_game(player):
    player.open(4)
    before = player.play("2C-2")
    player.open(5)
    page = player.open(4)
    assert (page.moves, page.note) == (0, "You also have an unfinished game of this deal.")
    page = player.post("/resume/", game=page.board.select_one(".note [name=game]")["value"])
    assert (page.columns, page.stats) == (before.columns, before.stats)


@pytest.mark.parametrize("damage", [None, "junk", [], {"version": 1}, {"version": 99}], ids=str)
def test_a_damaged_save_is_restored_from_the_record(anyone, damage):
    anyone.open(4)
    before = anyone.play("2C-2")
    anyone.tamper(game=damage)
    page = anyone.post("/deal/")
    assert "damaged" in page.note
    assert (page.columns, page.stats) == (before.columns, before.stats)


@pytest.mark.parametrize("path", ["/", "/?seed=9"])
def test_an_unreadable_session_gets_a_message_and_a_board(player, path):
    player.open(4)
    player.session_row.update(session_data="junk")
    assert "damaged" in player.get(path).note
    assert player.play("deal").moves == 1
    assert player.get("/").note == ""


def test_a_page_past_its_session_gets_a_new_deal(anyone):
    anyone.open(4)
    anyone.play("2C-2")
    anyone.session_row.delete()
    page = anyone.post("/deal/")
    assert "expired" in page.note
    assert (page.moves, page.stats[0]) == (0, "0")


def test_a_form_with_a_stale_csrf_token_leads_back_to_the_table():
    player = Player(htmx=False)
    player.open(4)
    old_tab = player.tab()
    del player.client.cookies[own("csrftoken")]
    player.get("/")
    page = old_tab.post("/move/", card="2C")
    assert (page.status, page.deal, page.moves) == (200, ("scorpion", 4), 0)
    assert "out of date" in page.note
    assert old_tab.play("2C-2").moves == 1


def test_a_browser_that_refuses_cookies_is_told_why(client):
    assert client.get("/recover/").url == "/recover/?again"
    client.cookies.clear()
    assert "Allow cookies" in Page(client.get("/recover/?again")).text()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_daily_deal_is_winnable_and_the_same_for_everyone(variant):
    page = Player().get(f"/daily/?variant={variant}")
    stored = DailyDeal.objects.get(variant=variant, day=today())
    assert page.deal == (variant, stored.seed)
    assert deal(VARIANTS[variant], stored.seed).after(parse_line(stored.proof)).is_won
    DailyDeal.objects.all().delete()
    assert Player().get(f"/daily/?variant={variant}&date={today()}").deal == page.deal
    assert Player().get(f"/daily/?variant={variant}&date=2026-01-01").deal != page.deal


def test_a_later_solver_does_not_change_a_daily_deal(player, monkeypatch):
    first = player.get("/daily/").deal
    monkeypatch.setattr("solitaire.game.dealer.first_of_level", lambda *_: None)
    assert Player().get("/daily/").deal == first


def test_a_daily_deal_begun_earlier_carries_on(player):
    player.get("/daily/")
    player.play("deal")
    player.post("/new/")
    page = player.get("/daily/")
    assert (page.moves, page.stats[0]) == (1, "1")


@pytest.mark.parametrize(
    ("date", "reason"),
    [
        (today() + timedelta(days=2), "in the future"),
        ("2025-12-31", "before the first"),
        ("2026-02-30", "YYYY-MM-DD"),
        ("01/02/2026", "YYYY-MM-DD"),
    ],
    ids=["future", "early", "impossible", "ambiguous"],
)
def test_a_bad_date_is_refused(player, date, reason):
    page = player.get(f"/daily/?date={date}")
    assert page.status == 400
    assert reason in page.text()


@pytest.mark.parametrize("notice", [{"text": "Hello.", "from_the_future": 1}, "junk", ["junk"]])
def test_a_strange_stored_notice_does_no_harm(player, notice):
    player.open(4)
    player.tamper(notice=notice)
    assert player.get("/").note == ""


def test_every_link_survives_the_end_of_a_sentence():
    sender, friend = Player(), Player()
    plain = sender.open(4, "wasp").board.select_one("#share")["data-share"]
    sender.get("/daily/?date=2026-03-01")
    daily = sender.page.board.select_one("#share")["data-share"]
    won = sender.finish().board
    replay = won.select_one("[href^='/replay/']")["href"]

    for ending in map(quote, [*".)!,\"”…。]'>", ").", "?!"]):
        assert friend.get(plain + ending).deal == ("wasp", 4)
        assert friend.get(daily + ending).board["data-day"] == "2026-03-01"
        assert (
            "A friend won" in friend.get(won.select_one("#won-share")["data-share"] + ending).note
        )
        assert friend.get(replay + ending).board["data-step"] == "0"
        assert friend.get(replay[:-1] + ending).board["data-step"] == "0"
        assert friend.get(f"{replay}?move=3{ending}").board["data-step"] == "3"
        assert friend.get(f"{replay}?move=3&play{ending}").board.has_attr("data-playing")
        assert friend.get(f"/{ending}").status == 200
