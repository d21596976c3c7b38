"""Requests that race, across the workers of two servers that share one database."""

from collections import Counter
from functools import partial
from itertools import cycle, islice

import pytest

from tests.processes.watching import LINE, columns, columns_after, note, race, records

RACERS = 6


@pytest.fixture
def tabs(server, second_server):
    """Makes copies of a player's tab, spread over both servers."""
    ports = cycle([server.port, second_server.port])
    return lambda player: [player.tab(port) for port in islice(ports, RACERS)]


def outcomes(answers):
    return Counter(answer.outcome for answer in answers)


def test_a_move_sent_by_several_tabs_at_once_is_played_once(player, tabs):
    for played, move in enumerate(LINE[:8], 1):
        answers = race(*(partial(tab.send, move) for tab in tabs(player)))

        assert outcomes(answers) == {"done": RACERS}
        for answer in [*answers, player.get("/")]:
            assert columns(answer) == columns_after(LINE[:played])
    assert records(player) == [(4, "playing", 8)]


def test_of_different_moves_sent_from_one_board_at_once_only_one_is_played(player, tabs):
    for played, move in enumerate(LINE[:8]):
        # Every batch ends with the same move, but each begins in its own way.
        batches = [["deal", "undo"] * count + [move] for count in range(RACERS)]
        racers = zip(tabs(player), batches, strict=True)
        answers = race(*(partial(tab.send, *batch) for tab, batch in racers))

        assert outcomes(answers) == {"done": 1, "behind": RACERS - 1}
        for answer in [*answers, player.get("/")]:
            assert columns(answer) == columns_after(LINE[: played + 1])
    assert records(player) == [(4, "playing", 8)]


def test_racing_requests_that_name_no_state_are_each_applied_once(player, tabs):
    for move in LINE[: 3 * RACERS + 1]:
        player.play(move)
    player.play("restart")
    racers = tabs(player)

    def redo(tab):
        del tab.fields["state"]
        return tab.send("redo")

    answers = [answer for _ in range(3) for answer in race(*(partial(redo, tab) for tab in racers))]

    expected = [columns_after(LINE[:played]) for played in range(1, 3 * RACERS + 1)]
    assert sorted(map(expected.index, map(columns, answers))) == list(range(3 * RACERS))
    assert records(player) == [(4, "playing", 3 * RACERS)]


def test_a_repeated_request_is_applied_once_and_answered_quietly(player, tabs):
    for move in LINE[:3]:
        player.play(move)
    *racers, late = tabs(player)

    answers = race(*(partial(tab.send, "undo") for tab in racers))
    answers.append(late.send("undo"))

    assert outcomes(answers) == {"done": RACERS}
    assert [columns(answer) for answer in answers] == [columns_after(LINE[:2])] * RACERS


def test_a_repeated_winning_move_counts_one_win(player, tabs):
    for move in LINE[:-1]:
        player.play(move)

    answers = race(*(partial(tab.send, LINE[-1]) for tab in tabs(player)))

    assert [answer.data("runs") for answer in answers] == ["4"] * RACERS
    assert records(player) == [(4, "won", len(LINE))]


def test_the_tab_that_is_behind_gets_the_true_board_and_a_note(player, second_server):
    other = player.tab(second_server.port)
    player.play(LINE[0])

    answer = other.send("deal")

    assert answer.outcome == "behind"
    assert columns(answer) == columns_after(LINE[:1])
    assert "not played" in note(answer)
    assert columns(other.play(LINE[1])) == columns_after(LINE[:2])


def test_a_game_can_change_server_at_every_move(player, server, second_server):
    for move, port in zip(LINE, cycle([second_server.port, server.port])):
        player = player.tab(port)
        answer = player.play(move)

    assert answer.data("runs") == "4"
    assert records(player) == [(4, "won", len(LINE))]


def test_a_move_goes_to_the_game_that_its_board_showed(player, second_server):
    old_tab = player.tab(second_server.port)
    player.open("wasp", 4)

    answer = old_tab.play(LINE[0])

    assert answer.data("variant") == "scorpion"
    assert columns(answer) == columns(player.get("/")) == columns_after(LINE[:1])
    assert records(player) == [(4, "playing", 1)]


def test_a_move_that_races_a_link_always_lands_on_its_own_game(player, second_server):
    for shown in range(4, 14):
        player.open("scorpion", shown)
        mover = player.tab(second_server.port)

        dealt, opened = race(partial(mover.play, "deal"), partial(player.open, "wasp", 99))

        assert columns(dealt) == columns_after(["deal"], seed=shown)
        assert columns(opened) == columns_after([], "wasp", 99)
    assert records(player) == [(seed, "playing", 1) for seed in range(4, 14)]
