"""Account requests that race, across two servers that share one database."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.processes.watching import LINE, columns, columns_after, race, records
from tests.support.client import PASSWORD, Player

NEW_PASSWORD = "a scorpion never forgets"


@pytest.fixture
def name():
    return f"ann {secrets.token_hex(4)}"


@pytest.fixture
def phone(player, name, second_server):
    """A second device of the player, who has made one move and signed up."""
    player.play(LINE[0])
    player.sign_up(name)
    phone = Player(second_server.port)
    phone.sign_in(name)
    return phone


def is_signed_in(player):
    return player.get("/account/").status == 200


def double_click(player, port, path, **values):
    """Gives the browser as each of the two answers would leave it: it may see only one."""
    player.get(path)
    halves = [player.tab(), player.tab(port)]
    for half in halves:
        half.cookies = dict(player.cookies)

    answers = race(*(partial(half.post, path, **values) for half in halves))

    assert [answer.status for answer in answers] == [302, 302]
    assert answers[0].headers["Location"] == answers[1].headers["Location"]
    return halves


def assert_signed_in_with_the_game(halves):
    assert halves[0].cookie("sessionid") == halves[1].cookie("sessionid")
    for half in halves:
        assert is_signed_in(half)
        assert columns(half.get("/")) == columns_after(LINE[:1])


@pytest.mark.slow
def test_sign_up_and_change_password_survive_being_sent_twice_at_once(player, name, second_server):
    twice = partial(double_click, port=second_server.port)
    player.play(LINE[0])

    halves = twice(
        player, path="/account/sign-up/", username=name, password1=PASSWORD, password2=PASSWORD
    )
    assert_signed_in_with_the_game(halves)

    new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    halves = twice(halves[1], path="/account/password/", old_password=PASSWORD, **new)
    assert_signed_in_with_the_game(halves)
    assert records(halves[0]) == [(4, "playing", 1)]


def test_sign_in_survives_being_sent_twice_at_once(player, name, second_server):
    laptop = Player(second_server.port)
    laptop.open("wasp", 9)
    laptop.play("deal")
    laptop.sign_up(name)
    player.play(LINE[0])

    halves = double_click(
        player, second_server.port, "/account/sign-in/", username=name, password=PASSWORD
    )

    assert_signed_in_with_the_game(halves)
    assert records(halves[0]) == [(9, "playing", 1), (4, "playing", 1)]


def test_a_tab_that_moves_during_a_sign_in_neither_undoes_it_nor_loses_a_move(
    player, name, second_server
):
    Player(player.port).sign_up(name)
    player.play(LINE[0])
    tab, signed_in = player.tab(second_server.port), threading.Event()

    def until_played(move):
        """Sends the move again after a 503, as the page's script does."""
        answers = (tab.send(move) for _ in range(100))
        answer = next(answer for answer in answers if answer.status != 503)
        assert answer.outcome == "done"

    def keep_moving():
        while not signed_in.is_set():
            until_played("undo")
            until_played("redo")
        until_played(LINE[1])

    with ThreadPoolExecutor(1) as pool:
        moving = pool.submit(keep_moving)
        try:
            player.sign_in(name)
        finally:
            signed_in.set()
        moving.result()

    assert is_signed_in(player)
    assert columns(player.get("/")) == columns_after(LINE[:2])
    assert records(player) == [(4, "playing", 2)]


@pytest.mark.slow
def test_two_devices_never_both_play_from_one_position(player, phone):
    phone.get("/")
    phone.post("/resume/", game=player.get("/").data("game"))

    for played, move in enumerate(LINE[1:], 2):
        # The phone's batch differs, or it would be taken for the other's sent again.
        answers = race(partial(player.send, move), partial(phone.send, "undo", "redo", move))

        assert sorted(answer.outcome for answer in answers) == ["behind", "done"]
        assert [columns(answer) for answer in answers] == [columns_after(LINE[:played])] * 2
    assert records(player) == records(phone) == [(4, "won", len(LINE))]


@pytest.mark.slow
def test_two_devices_that_resume_each_others_games_never_deadlock(player, phone):
    phone.open("scorpion", 5)
    games = [player.get("/").data("game"), phone.play("deal").data("game")]
    before = records(player)

    for _ in range(150):  # without one order for the locks, about one in fifty deadlocks
        games.reverse()
        answers = race(
            partial(player.post, "/resume/", game=games[0]),
            partial(phone.post, "/resume/", game=games[1]),
        )

        assert [(answer.status, answer.data("game")) for answer in answers] == [
            (200, game) for game in games
        ]
    assert records(player) == before == [(4, "playing", 1), (5, "playing", 1)]
