"""Requests that race, across the workers of two servers that share one database."""

from collections import Counter
from functools import partial
from itertools import cycle, islice

import pytest

from benchmarks.client import Player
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

        assert outcomes(answers) == {"done": 1, "behind": RACERS - 1}
        for answer in [*answers, player.get("/")]:
            assert columns(answer) == columns_after(LINE[:played])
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

    answers = race(*(partial(tab.send, "undo", intent="one") for tab in racers))
    answers.append(late.send("undo", intent="one"))

    assert outcomes(answers) == {"done": RACERS}
    assert [columns(answer) for answer in answers] == [columns_after(LINE[:2])] * RACERS


def test_a_repeated_winning_move_counts_one_win(player, tabs):
    for move in LINE[:-1]:
        player.play(move)

    answers = race(*(partial(tab.send, LINE[-1], intent="last") for tab in tabs(player)))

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


def test_a_move_is_not_applied_to_another_game_in_which_it_is_legal(player, second_server):
    old_tab = player.tab(second_server.port)
    player.open("wasp", 4)

    answer = old_tab.send(LINE[0])

    assert (answer.outcome, answer.data("variant")) == ("behind", "wasp")
    assert columns(answer) == columns_after([], "wasp")
    assert records(player) == []


def test_a_move_that_races_a_new_deal_lands_on_its_own_game_or_on_none(player, second_server):
    expected = []
    for seed in range(10, 20):
        mover = player.tab(second_server.port)

        dealt, _ = race(partial(mover.send, "deal"), partial(player.open, "scorpion", seed))

        if dealt.outcome == "done":
            expected.append((int(dealt.data("seed")), "lost", 1))
        assert columns(player.get("/")) == columns_after([], seed=seed)
    assert records(player) == expected


def test_two_devices_of_one_account_never_both_play_from_one_position(player, second_server):
    player.play(LINE[0])
    player.sign_up("two devices")
    game = player.get("/").data("game")
    phone = Player(second_server.port)
    phone.sign_in("two devices")
    phone.get("/")
    phone.post("/resume/", game=game)

    for played, move in enumerate(LINE[1:], 2):
        answers = race(partial(player.send, move), partial(phone.send, move))

        assert outcomes(answers) == {"done": 1, "behind": 1}
        assert [columns(answer) for answer in answers] == [columns_after(LINE[:played])] * 2
    assert records(player) == records(phone) == [(4, "won", len(LINE))]
