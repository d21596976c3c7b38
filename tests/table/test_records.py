"""The rules of the record: only a dead end or New game loses a game."""

import pytest
from django.contrib.sessions.models import Session

from solitaire.background import jobs, pool
from solitaire.cookies import own
from tests.cases import winning_line
from tests.players import Player

pytestmark = pytest.mark.django_db

LINE = winning_line("scorpion", 4)


def under_way(player):
    player.open(4)
    return player.play(LINE[0])


@pytest.mark.parametrize("path", ["/?seed=9", "/daily/", "/?variant=wasp", "/account/sign-in/"])
@pytest.mark.parametrize(
    ("method", "headers"),
    [
        ("head", {}),
        ("get", {"Sec-Purpose": "prefetch"}),
        ("get", {"Sec-Purpose": "prefetch;prerender"}),
        ("get", {"Purpose": "prefetch"}),
        ("get", {"X-Moz": "prefetch"}),
    ],
)
def test_a_request_that_no_person_made_changes_nothing(player, path, method, headers):
    under_way(player)
    before = player.session
    for client in (player.client, Player().client):
        response = getattr(client, method)(path, headers=headers)
        assert (response.status_code, own("sessionid") in response.cookies) == (200, False)
    assert (player.session, Session.objects.count()) == (before, 1)


def test_a_prefetched_page_can_be_played_on(player):
    under_way(player)
    player.get("/daily/?date=2026-03-01", sec_purpose="prefetch")
    page = player.play("deal")
    assert (page.board["data-day"], page.moves) == ("2026-03-01", 1)
    assert player.get("/").key == page.key


@pytest.mark.parametrize("way", ["/?seed=9", "/?variant=wasp", "/daily/", "the sheet's daily"])
def test_playing_a_link_or_the_daily_deal_loses_nothing(anyone, way):
    own = under_way(anyone)
    page = anyone.get(way) if way.startswith("/") else anyone.post("/new/", deals="daily")
    assert page.note == "Your last game is set aside."
    anyone.play("deal")
    assert [result for _, result in anyone.results] == ["playing", "playing"]
    assert anyone.press(anyone.get("/").soup.select_one("#in-progress [name=game]")).key == own.key


def test_new_game_loses_only_the_game_that_its_board_showed(anyone):
    under_way(anyone)
    other = anyone.tab()
    other.open(9)
    other.play("deal")
    assert "counts as lost" in anyone.post("/new/").note
    assert "lost" not in anyone.post("/new/").note
    assert anyone.results == [(4, "lost"), (9, "playing")]


@pytest.mark.parametrize("played", [0, 1])
def test_an_action_goes_to_the_game_that_its_board_showed(anyone, played):
    anyone.open(4)
    anyone.play(*LINE[:played])
    other = anyone.tab()
    for seed in range(20, 26):
        other.open(seed, "wasp")
    page = anyone.play(LINE[played])
    assert (page.deal, page.moves, page.note) == (("scorpion", 4), played + 1, "")
    assert (other.get("/").key, anyone.results) == (page.key, [(4, "playing")])


def test_a_game_set_aside_refuses_an_action_only_if_it_has_moved_on(player):
    under_way(player)
    old = player.tab()
    player.play(LINE[1])
    player.open(9)
    page = old.post("/deal/")
    assert (page.outcome, page.deal, page.moves) == ("behind", ("scorpion", 4), 2)


def test_a_new_game_that_is_turned_away_changes_nothing(player, monkeypatch):
    player.open(4)
    player.play("deal")
    other = player.tab()
    other.open(5)
    monkeypatch.setattr(jobs, "MOST_WAITING", 0)

    assert player.client.post("/new/", player.page.fields).status_code == 503
    assert other.get("/").deal == ("scorpion", 5)


def test_a_new_game_is_refused_if_its_board_fell_behind_during_the_search(player, monkeypatch):
    player.open(4)
    player.play("deal")
    other = player.tab()

    def run(search, seconds):
        other.post("/undo/")
        other.open(5)
        return search()

    monkeypatch.setattr(pool, "run", run)
    page = player.post("/new/")

    assert (page.outcome, page.deal, page.moves) == ("behind", ("scorpion", 4), 0)


def test_a_tally_with_other_figures_than_todays_is_counted_again(player):
    player.open(4)
    counted = player.play("deal").stats
    kept = player.session["standing"]
    player.tamper(standing=kept | {"label": [*kept["label"], "lost"], "tally": [7, 7, 7]})

    assert player.post("/undo/").stats == counted


def test_a_ticket_opens_no_game_of_another_player(player):
    fields = player.open(4).fields
    player.play(LINE[0])
    stranger = Player()
    token = stranger.open(9).fields["csrfmiddlewaretoken"]
    page = stranger.post("/deal/", **fields | {"csrfmiddlewaretoken": token})
    assert (page.outcome, page.deal, stranger.results) == ("behind", ("scorpion", 9), [])


def test_signing_out_does_not_dodge_the_loss(player):
    under_way(player)
    player.sign_up("ann")
    player.submit("/account/sign-out/")
    player.sign_in("ann")
    assert player.results == [(4, "playing")]
    player.post("/new/")
    assert player.results == [(4, "lost")]


def test_a_lost_game_is_in_progress_again_once_its_cards_move(player):
    key = under_way(player).key
    player.sign_up("ann")
    player.post("/new/")
    player.submit("/resume/", game=key)
    for path in ("/hint/", "/check/", "/redo/"):
        player.post(path)
    player.post("/clock/", clock=5000)
    Player().sign_in("ann")
    assert player.results == [(4, "lost")]
    player.play(LINE[1])
    assert player.results == [(4, "playing")]


def test_a_game_set_aside_after_a_reset_comes_back(anyone):
    before = under_way(anyone)
    anyone.submit("/stats/reset/")
    anyone.get("/")
    assert anyone.press(anyone.post("/new/").offer).columns == before.columns
    assert anyone.results == []


@pytest.mark.parametrize("trip", ["/?seed=9", "/daily/"])
def test_a_side_trip_shows_the_way_back_for_as_long_as_it_lasts(anyone, wait, trip):
    assert not anyone.open(4).board.select("#way-back")
    anyone.post("/new/")
    own = anyone.play("deal")
    anyone.get(trip)
    page = anyone.press(anyone.play("deal").board.select_one("#way-back"))
    assert (page.key, page.columns) == (own.key, own.columns)
    assert not page.board.select("#way-back")
    assert len(page.soup.select("#in-progress button")) == 1


def test_records_say_how_many_of_the_games_played_are_in_progress(player):
    for seed in (1, 2):
        player.open(seed)
        player.play("deal")
    assert player.get("/stats/").text("#unfinished").startswith("Played includes 2 games")


def test_deals_that_were_only_looked_at_push_out_no_game(player):
    for seed in (1, 2, 3):
        player.open(seed)
        player.play("deal")
    for seed in (7, 8, 9):
        page = player.open(seed)
    assert list(page.ways_back) == [f"Scorpion #{seed}" for seed in (3, 2, 1, 8)]


@pytest.mark.parametrize("meanwhile", ["links", "reset", "sign-up"])
def test_a_deal_that_the_solver_was_asked_about_stays_helped(player, meanwhile):
    player.open(4)
    player.post("/check/")
    for seed in range(5, 9):
        player.open(seed)
    if meanwhile == "reset":
        player.submit("/stats/reset/")
    if meanwhile == "sign-up":
        player.sign_up("ann")
        player = Player()
        player.sign_in("ann")
    assert "With the solver" in player.win().text(".kind")


def test_help_with_a_second_attempt_marks_the_first(player):
    key = under_way(player).key
    player.open(9)
    player.open(4)
    player.post("/check/")
    player.post("/resume/", game=key)
    assert "With the solver" in player.finish(LINE[1:]).text(".kind")


def test_a_hint_on_one_device_is_known_to_the_other(player):
    under_way(player)
    player.sign_up("ann")
    phone = Player()
    phone.sign_in("ann")
    phone.post("/hint/")
    player.play(LINE[1])
    assert "With Undo or Hint" in player.finish(LINE[2:]).text(".kind")


@pytest.mark.parametrize("elsewhere", [True, False], ids=["set aside", "on the table"])
def test_continue_adds_no_time(anyone, wait, elsewhere):
    key = under_way(anyone).key
    wait(5)
    anyone.play(LINE[1])
    if elsewhere:
        anyone.open(9)
    wait(3600)
    assert anyone.submit("/resume/", game=key).clock == 5
    wait(2)
    assert anyone.play(LINE[2]).clock == 7


def test_the_clock_of_a_page_left_for_a_link_is_kept(player, wait):
    key = under_way(player).key
    wait(20)
    player.post("/move/", card=LINE[1][:2], clock=5000)
    linked = player.tab().open(9)
    player.post("/clock/", clock=20_000)
    assert player.get("/").key == linked.key
    assert player.post("/resume/", game=key).clock == 20


def test_a_restarted_game_keeps_its_moves_in_the_history(player):
    under_way(player)
    player.play(LINE[1])
    player.post("/restart/")
    assert player.records[0]["moves"] == "2"
