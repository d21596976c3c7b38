import csv
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from solitaire.cookies import own
from solitaire.game.standing import Tally
from solitaire.models import GameRecord
from solitaire.stats import download
from solitaire.templatetags.scorpion import win_rate
from tests.cases import winning_line
from tests.players import Player

pytestmark = pytest.mark.django_db


def figures(player, variant="scorpion"):
    page = player.get(f"/stats/?variant={variant}").soup
    for other in page.select(f"tr[data-variant]:not([data-variant={variant}])"):
        other.decompose()
    return {figure["data-stat"]: figure.text for figure in page.select("[data-stat]")}


def lose(player, seed=1):
    player.open(seed)
    player.play("deal")
    key = player.page.board["data-game"]
    player.post("/new/", deals="random")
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
    assert win_rate(Tally(played, won)) == rate


def test_a_first_visit_is_helpful_and_stores_nothing(player):
    assert "Nothing here yet" in player.get("/stats/").text()
    assert figures(player) == {"played": "0", "won": "0", "win-rate": "–"}
    assert own("sessionid") not in player.client.cookies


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


def test_winnable_and_random_deals_are_counted_apart(player):
    player.get("/")
    for deals in ("winnable", "random", "random"):
        player.post("/new/", deals=deals)
        player.play("deal")
    assert [row["deals"] for row in player.records] == ["winnable", "random", "random"]
    assert re.search("Winnable.* 0 of 1 .*Random.* 0 of 2", player.get("/stats/").text())


def test_history_is_paged_and_offers_what_fits_each_game(player):
    for seed in range(21):
        lose(player, seed)
    player.win()
    first, second = player.get("/stats/history/"), player.get("/stats/history/?page=2")
    assert (len(first.soup.select(".games li")), len(second.soup.select(".games li"))) == (20, 2)
    assert re.search(r"Scorpion #4 .*49 moves.* Watch Share$", first.text(".games li"))
    assert "Continue" not in first.text(".games li")
    for offer in ("Where did it go wrong?", "Continue", "Play again", "Watch"):
        assert offer in second.text(".games li")


def test_history_leads_to_the_games_in_progress_however_old(player):
    def seeds(page):
        return [int(name.text.partition("#")[2]) for name in page.soup.select("main li b")]

    for seed in (101, 102, 103, 104):
        player.open(seed)
        player.play("deal")
    for seed in range(20):
        lose(player, seed)
    first, second = player.get("/stats/history/"), player.get("/stats/history/?page=2")
    assert seeds(first) + seeds(second) == [*range(19, -1, -1), 104, 103, 102, 101]
    link = first.soup.find("a", string="4 games in progress")["href"]
    assert seeds(player.get(f"/stats/history/{link}")) == [104, 103, 102, 101]


def test_a_won_game_in_the_history_leads_to_its_win_its_replay_and_its_link(anyone):
    dialog = anyone.win().board.select_one("#won-share")
    anyone.open(9)
    own = anyone.play("deal")
    row = anyone.get("/stats/history/").soup.select("li")[-1]
    links = {link.text: link for link in row.select("a")}

    assert anyone.get(links["See win"]["href"]).text(".won h2") == "You won!"
    assert anyone.get(f"{links['Watch']['href']}?move=49").board["data-runs"] == "4"
    for part in ("data-share", "data-line"):
        assert links["Share"][part] == dialog[part]
    assert dialog["data-share"] in anyone.get(links["Share"]["href"]).text("#sharing")
    assert anyone.get("/").key == own.key


def test_each_level_has_its_wins_out_of_played(player):
    player.get("/")
    player.finish()
    for deals in ("gentle", "medium", "medium"):
        player.post("/new/", deals=deals)
        player.play("deal")
    assert player.get("/stats/").text("#levels") == "Gentle 1 of 2 · 50% Medium 0 of 2 · 0%"


@pytest.mark.parametrize(("label", "comma"), [("Download CSV", ","), ("CSV with semicolons", ";")])
def test_both_downloads_end_with_the_players_own_date(player, label, comma):
    lose(player)
    GameRecord.objects.update(started_at="2026-03-01T23:30Z")
    player.client.cookies["zone"] = "Asia/Tokyo"
    link = player.get("/stats/").soup.find("a", string=label)["href"]
    assert player.get(link).html.splitlines() == [
        "date,variant,deal,result,moves,seconds,deals,daily,helped,level,clean,local_date".replace(
            ",", comma
        ),
        "2026-03-01 23:30:00,scorpion,1,lost,1,0,chosen,,no,,no,2026-03-02".replace(",", comma),
    ]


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


@pytest.mark.parametrize("games", [0, 3, 4])
def test_a_download_holds_each_game_once_however_the_batches_fall(player, monkeypatch, games):
    monkeypatch.setattr(download, "BATCH", 2)
    seeds = [str(seed) for seed in range(1, games + 1)]
    for seed in seeds:
        lose(player, seed)

    assert [row["deal"] for row in player.records] == seeds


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

    lose(player)
    few = queries()
    for seed in range(10, 20):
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


def test_streaks_run_in_starting_order_and_skip_a_game_in_progress(player):
    first, *rest = winning_line("scorpion", 4)
    player.win()
    player.open(4)
    left = player.play(first).key
    player.open(28)
    assert figures(player)["current-streak"] == "1"
    player.post("/check/")
    player.win(28)
    player.submit("/resume/", game=left)
    assert figures(player)["current-streak"] == "2"
    player.post("/new/")
    player.submit("/resume/", game=left)
    assert figures(player) == {
        "played": "3",
        "won": "2",
        "win-rate": "67%",
        "current-streak": "1",
        "best-streak": "1",
        "clean-wins": "1",
        "unhelped-wins": "1",
        "hard-wins": "1",
        "hard-played": "1",
        "fiendish-wins": "1",
        "fiendish-played": "1",
    }
    assert "67% over your last 3 finished games" in player.get("/stats/").text(".chart")
    assert list(figures(player, "wasp")) == ["played", "won", "win-rate"]
    player.finish(rest)
    assert figures(player)["best-streak"] == "3"


def test_the_win_rate_is_charted_by_level(player):
    for seed in range(9):
        lose(player, seed)
    rows = GameRecord.objects.all()
    rows.filter(seed__lt=3).update(origin="winnable", level="gentle", result="won")
    rows.filter(seed__in=[3, 4, 5]).update(origin="winnable", level="hard")
    rows.filter(seed=6).update(level="hard", result="won")  # graded only because it was won
    charts = player.get("/stats/").soup.select(".chart")
    assert [(chart.b.text, re.search(r"\d+%", chart.small.text)[0]) for chart in charts] == [
        ("Gentle", "100%"),
        ("Hard", "0%"),
        ("Random deals, and deals opened by number", "33%"),
    ]


def test_the_calendar_marks_today_begun_and_won_in_the_players_own_days(player, wait):
    player.get("/daily/?date=2027-01-03")
    player.finish()
    player.get("/daily/?date=2027-01-05")
    player.play("deal")
    player.client.cookies["zone"] = "America/Anchorage"
    page = player.get("/stats/")
    marked = [
        page.text(f".calendar {mark}") for mark in (".day-won", ".day-begun", "[aria-current]")
    ]
    assert marked == ["3", "5", "14"]
    assert len(page.soup.select(".calendar a")) == 14


def test_dates_in_the_history_are_the_players_own(player):
    lose(player)
    GameRecord.objects.update(started_at="2026-03-01T23:30Z")
    assert "1 Mar 2026" in player.get("/stats/history/").text(".games")
    player.client.cookies["zone"] = "Asia/Tokyo"
    assert "2 Mar 2026" in player.get("/stats/history/").text(".games")


def test_wins_by_kind_of_deal_needs_two_kinds(player):
    player.win()
    assert "Wins by kind of deal" not in player.get("/stats/").text()
    player.post("/new/")
    player.play("deal")
    assert "Wins by kind of deal" in player.get("/stats/").text()
