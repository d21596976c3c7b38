"""Which game is meant: the player's own, the day's one attempt, and the one last played."""

import pytest

from solitaire.models import DailyDeal
from tests.cases import winning_line
from tests.players import Player

pytestmark = pytest.mark.django_db

LINE = winning_line("scorpion", 4)
DAY = "2026-03-01"
DAILY = f"/daily/?variant=scorpion&date={DAY}"


@pytest.fixture(autouse=True)
def _daily_is_deal_4(db):
    DailyDeal.objects.create(
        variant="scorpion", day=DAY, seed=4, proof=" ".join(LINE), level="hard"
    )


@pytest.fixture
def desktop(anyone):
    anyone.sign_up("ann")
    return anyone


@pytest.fixture
def phone(desktop):
    phone = Player(htmx=desktop.htmx)
    phone.get("/")
    phone.sign_in("ann")
    return phone


def own_game(player):
    player.get("/")
    return player.play("deal")


def take_trip(player, trip):
    if trip.startswith("/"):
        return player.get(trip)
    return player.post("/new/", seed=trip)


@pytest.mark.parametrize("trips", [("/?seed=4", "/?seed=28"), (DAILY, "28", "/?seed=9")], ids=str)
def test_back_to_your_game_leads_to_it_after_any_number_of_side_trips(anyone, trips):
    own = own_game(anyone)
    for trip in trips:
        take_trip(anyone, trip)
        anyone.play("deal")
    page = anyone.press(anyone.page.way_back)
    assert (page.key, page.columns, page.way_back) == (own.key, own.columns, None)
    assert {result for _, result in anyone.results} == {"playing"}


def test_a_player_who_has_only_followed_links_is_offered_no_game_of_their_own(player):
    for seed in (4, 28):
        player.open(seed)
        assert player.play("deal").way_back is None


@pytest.mark.parametrize("is_won", [True, False], ids=["won", "under way"])
def test_a_replay_leads_back_to_the_players_own_game(anyone, is_won):
    replay = Player().win(4).board.select_one("[href^='/replay/']")["href"]
    own = own_game(anyone)
    anyone.open(4)
    anyone.play_out(LINE if is_won else LINE[:2])
    anyone.get(replay)
    assert (anyone.follow("Back to my game").key, anyone.get("/").key) == (own.key, own.key)


def test_the_table_resumes_the_own_game_after_a_side_trip_is_won_and_deals_after_it_is(anyone):
    own = anyone.get("/")
    anyone.win(4)
    assert anyone.get("/").key == own.key
    anyone.finish(anyone.session["game"]["proof"].split())
    assert (anyone.get("/").key != own.key, anyone.page.moves) == (True, 0)


def test_a_won_side_trip_offers_the_own_game_and_not_the_trip_before(anyone):
    own = own_game(anyone)
    anyone.open(9)
    anyone.play("deal")
    assert anyone.press(anyone.win(4).board.select_one("#won-back")).key == own.key


@pytest.mark.parametrize("before", ["in progress", "won"])
def test_a_game_begun_with_no_signal_is_the_own_game_when_it_arrives(player, before):
    player.get("/")
    if before == "won":
        player.finish()
    else:
        player.play("deal")
    left, spare = player.page.fields["state"], player.spare()
    linked = player.open(4)
    player.send(spare.fields, "deal", left=left, aside=1)

    page = player.get("/")
    assert page.key == linked.key
    # The link's own page was drawn before the server had heard of that game.
    assert player.press(linked.way_back or page.way_back).key == spare.key


def test_the_way_back_leads_to_the_own_game_of_the_moment(desktop, phone):
    own_game(desktop)
    button = phone.open(9).way_back
    desktop.post("/new/")
    assert phone.press(button).key == desktop.play("deal").key


def test_taking_back_a_slip_on_new_game_makes_the_old_game_the_own_game_again(anyone):
    own = own_game(anyone)
    anyone.press(anyone.post("/new/").offer)
    anyone.play("undo")
    assert anyone.press(anyone.open(9).way_back).key == own.key


def test_the_first_move_on_an_older_board_does_not_replace_the_own_game(player):
    player.get("/")
    older = player.tab()
    player.post("/new/")
    own = player.play("deal")
    older.play("deal")
    assert player.press(player.open(9).way_back).key == own.key


@pytest.mark.parametrize("as_guest", ["looked", "played"])
def test_signing_in_keeps_the_own_game_that_was_played_last(desktop, as_guest):
    own, phone = own_game(desktop), Player()
    phone.get("/")
    if as_guest == "played":
        own = phone.play("deal")
    phone.sign_in("ann")
    assert desktop.press(desktop.open(9).way_back).key == own.key


def test_a_daily_that_was_looked_at_opens_where_another_device_has_played_it(desktop, phone):
    phone.get(DAILY)
    desktop.get(DAILY)
    played = desktop.play(*LINE[:2])
    for path in (DAILY, "/"):
        assert (phone.get(path).key, phone.page.moves) == (played.key, 2)


@pytest.mark.parametrize("count", [1, len(LINE)], ids=["begun", "won"])
@pytest.mark.parametrize("is_set_aside", [False, True])
def test_a_daily_that_is_open_on_two_devices_is_recorded_once(desktop, phone, count, is_set_aside):
    phone.get(DAILY)
    if is_set_aside:
        phone.tab().open(9)
    desktop.get(DAILY)
    played = desktop.play_out(LINE[:count])

    page = phone.act("deal")
    assert (page.outcome, page.key, page.moves) == ("behind", played.key, count)
    assert len(phone.results) == 1


def test_a_daily_that_a_guest_looked_at_gives_way_to_the_accounts_attempt(desktop):
    phone = Player()
    board = phone.get(DAILY).fields
    desktop.get(DAILY)
    played = desktop.play("deal")
    phone.sign_in("ann")
    assert (phone.send(board, LINE[0]).key, len(phone.results)) == (played.key, 1)


def test_play_again_on_a_won_daily_starts_afresh_despite_an_older_lost_attempt(desktop):
    guest = Player()
    guest.get(DAILY)
    guest.play("deal")
    guest.post("/new/")
    desktop.get(DAILY)
    desktop.finish(LINE)
    guest.sign_in("ann")

    desktop.get("/stats/history/")
    page = desktop.follow("Play again")
    assert (page.board["data-day"], page.moves) == (DAY, 0)
    again = desktop.play("deal")
    assert guest.get(DAILY).key == again.key


def test_a_phone_that_reconnects_with_older_moves_then_opens_the_newer_game(desktop, phone, wait):
    offline = phone.open(9).fields
    wait(3600)
    desktop.open(4)
    desktop.play("deal")
    assert phone.send(offline, "deal", waited=1_800_000).deal[1] == 9
    assert (desktop.get("/").deal[1], phone.get("/").deal[1]) == (4, 4)


def test_new_game_with_no_signal_spares_a_game_in_which_another_device_made_as_many_moves(
    desktop, phone
):
    desktop.open(4)
    desktop.play(LINE[0])
    board, spare = phone.get("/").fields, phone.spare()
    desktop.play(LINE[1])

    assert phone.send(board, "deal", aside=1).outcome == "behind"
    phone.send(spare.fields, "", left=f"{desktop.page.key}.2")
    assert phone.results == [(4, "playing")]


def test_new_game_with_no_signal_loses_a_game_taken_over_from_another_device(desktop, phone):
    desktop.open(4)
    desktop.play(LINE[0])
    left = phone.get("/").fields["state"]
    phone.send(phone.spare().fields, "", left=left)
    assert phone.results == [(4, "lost")]
