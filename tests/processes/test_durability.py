"""An answered move is on the disk, and no checkpoint can race a commit."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.processes.sites import Site
from tests.processes.tracing import checkpoints, last_calls_on_the_wal, tracer
from tests.processes.watching import LINE, race, records
from tests.support.client import Player

pytestmark = pytest.mark.slow  # each starts servers of its own

MEGABYTE = 1024 * 1024
FILL = "CREATE TABLE filler AS SELECT zeroblob(6000000)"  # more than any limit on the WAL
COMMANDS = {
    "backup": lambda folder: (["backup", folder / "backup"], ""),
    "players": lambda folder: (["players", "--remove", "ann"], "y\n"),
    "migrate": lambda folder: (["migrate", "axes", "0009"], ""),
    "clearsessions": lambda folder: (["clearsessions"], ""),
    "dbshell": lambda folder: (["dbshell"], "UPDATE solitaire_account SET email = 'a@b.example';"),
}


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "data", {})


@pytest.fixture
def trace(tmp_path):
    return tmp_path / "trace"


def wal_size(site):
    return (site.folder / "scorpion.sqlite3-wal").stat().st_size


def connect(site):
    database = sqlite3.connect(site.folder / "scorpion.sqlite3", isolation_level=None, timeout=30)
    database.execute("PRAGMA wal_autocheckpoint=0")
    database.execute("SELECT 1 FROM django_session").fetchall()
    return closing(database)


def test_the_servers_checkpoints_hold_the_write_lock_and_keep_the_wal_small(site, trace):
    def play():
        player, sizes = Player(server.port), []
        player.open("scorpion", 4)
        player.play(LINE[0])
        for action in ["undo", "redo"] * 150:
            player.play(action)
            sizes.append(wal_size(site))
        assert records(player) == [(4, "playing", 1)]
        return max(sizes)

    with site.serving(workers=2, wrapper=tracer(trace)) as server, connect(site):
        largest = max(race(play, play, play))

    assert len(checkpoints(trace)) > 2
    assert all(checkpoints(trace))
    assert largest < 5 * MEGABYTE


@pytest.mark.parametrize("name", COMMANDS)
def test_no_command_begins_a_checkpoint_without_the_write_lock(site, trace, tmp_path, name):
    if name == "dbshell" and not shutil.which("sqlite3"):
        pytest.skip("sqlite3 is not on PATH.")
    arguments, typed = COMMANDS[name](tmp_path)
    with site.serving() as server, connect(site) as database:
        Player(server.port).sign_up("ann")
        database.execute("INSERT INTO django_session VALUES ('old', '', '2020-01-01')")
        database.execute(FILL)

        result = site.run(*arguments, wrapper=tracer(trace), typed=typed)

    assert result.returncode == 0, result.stderr
    assert "-shm>" in trace.read_text()
    assert all(checkpoints(trace))
    assert name != "dbshell" or result.stdout == ""  # which could spoil a dump


def test_a_server_that_stops_beside_another_holds_the_lock_to_make_the_file_whole(
    site, trace, tmp_path
):
    with site.serving(), connect(site):
        with site.serving(wrapper=tracer(trace)) as server:
            Player(server.port).sign_up("ann")
        shutil.copy(site.folder / "scorpion.sqlite3", tmp_path)

    assert set(checkpoints(trace)) == {True}
    assert Site(tmp_path, {}).sql("SELECT username FROM solitaire_account") == [("ann",)]


def test_the_wal_shrinks_again_after_a_long_read(site):
    with site.serving() as server, connect(site) as reader, connect(site) as writer:
        player = Player(server.port)
        player.open("scorpion", 4)
        reader.execute("BEGIN").execute("SELECT * FROM django_session").fetchall()
        writer.execute(FILL)
        player.play(LINE[0])
        assert wal_size(site) > 5 * MEGABYTE

        reader.execute("ROLLBACK")
        player.play(LINE[1])

        assert wal_size(site) <= 4 * MEGABYTE


def test_all_that_was_written_is_synced_before_the_answer(site, trace):
    with site.serving(wrapper=tracer(trace)) as server, connect(site):
        player = Player(server.port)
        player.open("scorpion", 4)
        for request in (lambda: player.play(LINE[0]), lambda: player.sign_up("ann")):
            request()
            assert set(last_calls_on_the_wal(trace).values()) <= {"fsync", "fdatasync"}
    assert len(last_calls_on_the_wal(trace)) > 1


def test_a_backup_is_on_the_disk_under_its_name_when_it_is_reported(site, trace, tmp_path):
    site.run("migrate")

    assert site.run("backup", tmp_path / "monday", wrapper=tracer(trace)).returncode == 0

    syncs = [line for line in trace.read_text().splitlines() if "fsync(" in line]
    assert [line for line in syncs if f"<{tmp_path / 'monday'}>" in line]
