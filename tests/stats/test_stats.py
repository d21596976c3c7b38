import csv
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from solitaire.models import DailyDeal, GameRecord
from solitaire.records import Tally
from tests.cases import winning_line
from tests.players import Player


def figures(player, variant="scorpion"):
    section = player.get("/stats/").soup.select_one(f"[data-variant={variant}]")
    return {term.text: term.find_next("dd").text for term in section.select("dt")}


def lose(player, seed=1):
    player.open(seed)
    player.play("deal")
    key = player.page.board["data-game"]
    player.open(seed + 1)
    return key


@pytest.mark.parametrize(
    ("played", "won", "rate"),
    [
        (0, 0, "–"),
        (3, 1, "33%"),
        (8, 1, "13%"),
        (1000, 1, "1%"),
        (1000, 999, "99%"),
        (2, 2, "100%"),
    ],
)
def test_win_rate(played, won, rate):
    assert Tally(played, won).win_rate == rate


def test_a_first_visit_is_helpful_and_stores_nothing(player):
    assert "Nothing here yet" in player.get("/stats/").text()
    assert figures(player) == {"Played": "0", "Won": "0", "Win %": "–"}
    assert "sessionid" not in player.client.cookies


def test_a_game_counts_once_through_everything(anyone):
    *line, last = winning_line("scorpion", 4)
    anyone.open(4)
    anyone.play(*line[:3])
    for path in ("/undo/", "/restart/"):
        anyone.post(path)
    anyone.open(4)
    fields = anyone.play(*line).fields
    other_tab = anyone.tab()
    assert other_tab.page.stats == ("1", "0", "0%")
    for tab in (anyone, anyone, other_tab):
        assert tab.post("/move/", card=last[:2], **fields).stats == ("1", "1", "100%")
    assert anyone.win().stats == ("2", "2", "100%")
    assert anyone.open(4, "wasp").stats == ("0", "0", "–")


def test_streaks_run_in_starting_order_and_the_table_breaks_none(player):
    first, *rest = winning_line("scorpion", 4)
    player.win()
    player.open(4)
    left = player.play(first).board["data-game"]
    assert figures(player)["Current streak"] == "1"
    player.open(28)
    assert figures(player)["Current streak"] == "0"
    player.post("/check/")
    player.win(28)
    assert figures(player) == {
        "Played": "3",
        "Won": "2",
        "Win %": "67%",
        "Current streak": "1",
        "Best streak": "1",
        "Wins without the solver": "1",
        "Winnable-only deals": "–",
        "Random deals": "–",
        "Deals opened by number": "2 of 3 · 67%",
    }
    assert "67% over your last 3 finished games" in player.get("/stats/").text(".chart")
    player.submit("/resume/", game=left)
    assert figures(player)["Current streak"] == "2"
    player.play(*rest)
    assert figures(player)["Best streak"] == "3"


def test_winnable_and_random_deals_are_counted_apart(player):
    player.get("/")
    for deals in ("winnable", "random", "random"):
        player.post("/new/", deals=deals)
        player.play("deal")
    shown = figures(player)
    assert (shown["Winnable-only deals"], shown["Random deals"]) == ("0 of 1 · 0%", "0 of 2 · 0%")


def test_the_calendar_shows_daily_wins(player):
    player.get("/daily/?date=2026-01-15")
    player.play(*DailyDeal.objects.get().proof.split())
    page = player.get("/stats/?month=2026-01")
    assert [day["aria-label"] for day in page.soup.select(".day-won")] == [
        "15 January, won Scorpion"
    ]
    assert "Won: 15 January (Scorpion)." in page.text()


def test_history_is_paged_and_offers_what_fits_each_game(player):
    for seed in range(21):
        lose(player, seed)
    player.win()
    first, second = player.get("/stats/history/"), player.get("/stats/history/?page=2")
    assert (len(first.soup.select(".games li")), len(second.soup.select(".games li"))) == (20, 2)
    assert first.text(".games li form") == "Play again Watch"
    assert second.text(".games li form") == "Continue Play again Watch"
    assert re.match(r"Scorpion #4 Won \d+ \w+ \d{4} · 49 moves · 0:", first.text(".games li"))


def test_download_and_reset(player):
    lose(player)
    player.win()
    rows = list(csv.DictReader(player.get("/stats/records.csv").html.splitlines()))
    assert [(r["deal"], r["result"], r["moves"]) for r in rows] == [
        ("1", "lost", "1"),
        ("4", "won", "49"),
    ]
    player.open(4)
    player.play("2C-2")
    assert "deletes 3 games" in player.get("/stats/reset/").text()
    player.submit("/stats/reset/")
    player.get("/")
    player.post("/clock/", clock=5)
    page = player.get("/")
    assert (page.moves, page.stats) == (1, ("0", "0", "–"))
    assert player.play("deal").stats[0] == "1"


@pytest.mark.parametrize("signed_up", [False, True], ids=["guests", "accounts"])
def test_one_player_cannot_read_continue_or_delete_anothers_games(signed_up):
    owner, stranger = Player(), Player()
    if signed_up:
        owner.sign_up("ann")
        stranger.sign_up("bob")
    key = lose(owner, 777)
    stranger.open(4)
    for guess in (key, GameRecord.objects.get().replay_key):
        page = stranger.post("/resume/", game=guess)
        assert (page.deal, page.outcome) == (("scorpion", 4), "refused")
    for path in ("/stats/", "/stats/history/", "/stats/records.csv"):
        assert re.search("#777|,777,", owner.get(path).html)
        assert not re.search("#777|,777,", stranger.get(path).html)
    stranger.submit("/stats/reset/")
    assert GameRecord.objects.count() == 1


def test_pages_and_moves_use_a_fixed_number_of_queries(player):
    def queries():
        player.open(4)
        player.play("2C-2")
        with CaptureQueriesContext(connection) as captured:
            for path in ("/stats/", "/stats/history/", "/"):
                player.get(path)
            player.play("deal")
        return len(captured)

    few = queries()
    for seed in range(10, 40):
        lose(player, seed)
    assert queries() == few


def test_anyone_with_the_link_can_watch_a_replay_and_keeps_their_own_game():
    winner, viewer = Player(), Player()
    winner.sign_up("Annabelle")
    link = winner.win().board.select_one("[href^='/replay/']")["href"]
    viewer.open(28)
    own = viewer.play("deal")
    assert "Annabelle" not in viewer.get(link).html
    assert viewer.get(f"{link}?move=1").columns[0].endswith("JC TC 9D")
    assert viewer.get(f"{link}?move=999").board["data-runs"] == "4"
    assert viewer.get(f"{link}?move=3&play").response["Refresh"] == "1; url=?move=4&play"
    assert viewer.get("/").columns == own.columns
    assert viewer.get(f"/replay/{winner.page.board['data-game']}/").status == 404


def test_a_friend_compares_moves_and_time_after_winning_the_shared_deal(wait):
    first, *rest = winning_line("scorpion", 4)
    winner, friend = Player(), Player()
    winner.open(4)
    winner.play(first)
    wait(75)
    link = winner.play(*rest).board.select_one("dialog [data-share]")["href"]
    assert winner.get(link).note == ""
    assert friend.get(link).note == "A friend won this deal in 49 moves and 1:15."
    assert "Your friend took 49 moves and 1:15." in friend.play(first, *rest).note
