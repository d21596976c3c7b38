"""Streaks: a loss stays one while it is studied, and games count in the order that they began."""

import re

import pytest

from tests.cases import TURNING_POINTS

DEAD_END = next(case for case in TURNING_POINTS if case["seed"] == "20036")  # of a winnable deal
SEED = int(DEAD_END["seed"])


def streaks(player):
    """The current one and the best."""
    text = player.get("/stats/?variant=scorpion").text()
    return tuple(int(re.search(rf"{name} streak (\d+)", text)[1]) for name in ("Current", "Best"))


@pytest.mark.parametrize("loss", ["ran out of moves", "left by New game"])
def test_asking_where_a_loss_went_wrong_leaves_it_a_loss(anyone, loss):
    anyone.win(4)
    anyone.open(SEED)
    line = DEAD_END["moves"].split()
    key = anyone.play_out(line if loss == "ran out of moves" else line[:-1]).key
    anyone.post("/new/")
    anyone.win(28)

    assert anyone.submit("/rewind/", game=key).moves < len(line) - 1
    anyone.post("/winning-move/", play=1)
    assert [result for _, result in anyone.results] == ["won", "lost", "won"]
    assert streaks(anyone) == (1, 1)


def test_a_game_that_ran_out_of_moves_is_lost_until_it_is_won_and_can_be_found_again(anyone):
    anyone.open(SEED)
    key = anyone.play_out(DEAD_END["moves"].split()).key
    for action in ("undo", "redo", "restart"):
        anyone.play(action)
        assert anyone.results == [(SEED, "lost")]
    anyone.play("redo")
    assert anyone.post("/new/").note == "Your last game counts as lost until you win it."
    assert key in anyone.open(9).ways_back.values()
    assert anyone.get("/stats/history/").soup.find("button", string="Continue")["value"] == key

    anyone.submit("/resume/", game=key)
    anyone.play("undo")
    anyone.post("/check/")  # which finds a winning line from the deal
    anyone.finish()
    assert anyone.results == [(SEED, "won")]


def test_a_dead_end_counts_though_it_was_undone_before_the_server_heard_of_it(player):
    player.send(player.open(SEED).fields, f"{DEAD_END['moves']} undo")
    assert player.results == [(SEED, "lost")]


def test_a_loss_that_arrives_late_takes_its_place_before_the_wins_since(player, wait):
    offline = player.open(SEED).fields
    for _ in range(3):
        wait(600)
        won = player.win(4)
    player.send(offline, DEAD_END["moves"], waited=1_700_000, aside=1)

    assert [result for _, result in player.results] == ["lost", "won", "won", "won"]
    history = player.get("/stats/history/").soup.select(".games .result")
    assert [result.text for result in history] == ["Won", "Won", "Won", "Lost"]
    assert streaks(player) == (3, 3)
    assert player.get(f"/won/{won.key}/").text(".earned") == "3 in a row"
