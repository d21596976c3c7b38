"""What the page keeps for no signal, and how the server takes in what it did with that."""

from datetime import timedelta

import pytest

from solitaire.game import clock, days
from solitaire.models import DailyDeal
from tests.cases import winning_line
from tests.players import HTMX, Player

pytestmark = pytest.mark.django_db

LINE = winning_line("scorpion", 4)


def spare_daily(player, day):
    DailyDeal.objects.get_or_create(
        variant="scorpion", day=day, seed=4, proof=" ".join(LINE), level="hard"
    )
    return player.get(f"/spare/?deals=daily&date={day}", **HTMX)


def today():
    return clock.moment(clock.now()).date()


def test_a_spare_daily_counts_for_its_day_whenever_it_arrives_and_loses_no_game(player, wait):
    player.get("/")
    own = player.play("deal")
    day = today()
    spare = spare_daily(player, day)
    wait(2 * 24 * 3600)
    player.send(spare.fields, " ".join(LINE), clock="95000")
    assert player.results == [(own.deal[1], "playing"), (4, "won")]
    assert [player.records[1][name] for name in ("daily", "seconds")] == [f"{day}", "95"]
    assert player.get("/").key == own.key


def test_there_is_no_spare_of_a_day_that_is_begun_or_far_ahead(player):
    player.send(spare_daily(player, today()).fields, LINE[0])
    assert spare_daily(player, today()).status == 204
    last = days.last_day(clock.now())
    assert spare_daily(player, last + timedelta(1)).status == 200
    assert spare_daily(player, last + timedelta(2)).status == 400
    assert player.get(f"/daily/?date={last + timedelta(1)}").status == 400


def test_a_level_chosen_with_no_signal_is_remembered(player):
    left = player.open(4).key
    spare = player.get("/spare/?deals=hard", **HTMX)
    assert (spare.board["data-level"], player.get("/").board["data-deals"]) == ("hard", "gentle")
    player.send(spare.fields, "", left=left, deals="hard")
    assert player.post("/new/").board["data-level"] == "hard"


def test_staying_with_a_game_takes_back_a_new_game_that_was_never_seen(player):
    player.get("/")
    own = player.play("deal")
    player.post("/new/")
    player.send(own.fields, "undo", resumed="1")
    player.open(9)
    assert player.get("/my-game/").key == own.key


def test_going_back_with_no_signal_does_not_outrank_a_later_new_game(player, wait):
    player.get("/")
    first = player.play("deal")
    player.post("/new/")
    spare = player.spare()
    wait(60)
    player.send(first.fields, "", resumed="1", waited="40000")
    player.send(spare.fields, "deal", left=first.fields["state"], waited="20000")
    player.open(9)
    assert player.get("/my-game/").key == spare.key


@pytest.mark.parametrize(
    ("theirs", "ours", "row"),
    [(3, 999, ["won", "95"]), (3, 5, ["playing", "0"]), (999, 999, ["won", "0"])],
)
def test_only_a_win_takes_the_place_of_another_devices_unfinished_daily(wait, theirs, ours, row):
    phone, desktop = Player(), Player()
    phone.sign_up("ann")
    desktop.sign_in("ann")
    spare = spare_daily(phone, today())
    wait(60)
    desktop.get("/daily/")
    attempt = desktop.play_out(LINE[:theirs])
    wait(600)
    for _ in range(2):
        page = phone.send(spare.fields, " ".join(LINE[:ours]), clock="95000")
    assert page.key == attempt.key
    assert [[each["result"], each["seconds"]] for each in desktop.records] == [row]
    assert desktop.get("/daily/").moves == (3 if row[0] == "playing" else 0)
