"""A database that is locked or out of reach."""

from contextlib import ExitStack
from functools import partial

from benchmarks.client import Player
from tests.processes.relay import Relay
from tests.processes.watching import LINE, columns, columns_after, race, records
from tests.settings import POSTGRESQL_URL


def attempts(player):
    """A move, a page and the health check, together so that their waits overlap."""
    reads = [partial(player.tab().get, path) for path in ("/", "/healthz")]
    return race(partial(player.send, LINE[1]), *reads)


def assert_told_to_try_again(*answers):
    for answer in answers:
        assert answer.status == 503
        assert "try again" in answer.text
        assert "Retry-After" in answer.headers
        assert "Set-Cookie" not in answer.headers


def assert_play_resumes(player):
    assert player.get("/healthz").status == 200
    assert columns(player.tab().get("/")) == columns_after(LINE[:1])
    assert columns(player.play(LINE[1])) == columns_after(LINE[:2])
    assert records(player) == [(4, "playing", 2)]


def test_a_locked_database_says_try_again_and_play_resumes(site, player):
    player.play(LINE[0])

    with site.locked():
        answers = attempts(player)

    assert_told_to_try_again(*answers)
    assert_play_resumes(player)


def test_a_crowd_that_was_turned_away_by_a_lock_all_play_on(site, server):
    crowd = [Player(server.port) for _ in range(8)]
    for player in crowd:
        player.open("scorpion", 4)
    with site.locked():
        assert_told_to_try_again(*race(*(partial(player.send, LINE[0]) for player in crowd)))

    def win(player):
        for move in LINE:
            player.play(move)
        return records(player)

    assert race(*(partial(win, player) for player in crowd)) == [[(4, "won", len(LINE))]] * 8


if POSTGRESQL_URL:  # SQLite has no network to lose

    def test_an_unreachable_database_says_try_again_and_play_resumes(site):
        relay = Relay(site.postgresql_url)
        with ExitStack() as running:
            with relay:
                server = running.enter_context(site.serving(DATABASE_URL=relay.url))
                player = Player(server.port)
                player.open("scorpion", 4)
                player.play(LINE[0])

            assert_told_to_try_again(*attempts(player))

            with relay:
                assert_play_resumes(player)
