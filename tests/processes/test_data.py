"""What an operator can trust of the database: at a stop, at a start, and from the health check."""

import os
import shutil
import subprocess

import pytest

from tests.processes.sites import Site
from tests.processes.watching import LINE, columns, columns_after, records, refusal
from tests.settings import POSTGRESQL_URL
from tests.support.client import Player
from tests.support.servers import SERVE, free_port

pytestmark = pytest.mark.slow  # each starts servers of its own

# Root ignores a file's mode unless it gives that power up.
AS_A_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


def one_move(server):
    player = Player(server.port)
    player.open("scorpion", 4)
    player.play(LINE[0])
    return player


def warnings_at_start(site, log):
    with site.serving(log=log):
        return [line for line in log.read_text().splitlines() if "WARNING" in line]


def test_a_lost_key_is_logged_and_a_guest_keeps_their_records(empty_site, tmp_path):
    log = tmp_path / "log"
    assert warnings_at_start(empty_site, log) == []
    with empty_site.serving(log=log) as server:
        player = one_move(server)
    assert "WARNING" not in log.read_text()
    (empty_site.folder / "secret-key").unlink()

    with empty_site.serving(log=log) as server:
        assert records(player.tab(server.port)) == [(4, "playing", 1)]

    assert f"The secret key in {empty_site.folder / 'secret-key'} is not" in log.read_text()


def test_an_emptied_database_is_logged_once(empty_site, tmp_path):
    with empty_site.serving() as server:
        one_move(server)
    if POSTGRESQL_URL:
        empty_site.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    else:
        (empty_site.folder / "scorpion.sqlite3").write_bytes(b"")

    (line,) = warnings_at_start(empty_site, tmp_path / "log")

    assert "is empty, though this data folder has been served before" in line
    assert warnings_at_start(empty_site, tmp_path / "log") == []


def test_the_health_check_fails_without_the_games_table(empty_site):
    with empty_site.serving() as server:
        empty_site.sql("ALTER TABLE solitaire_gamerecord RENAME TO elsewhere")
        assert Player(server.port).get("/healthz").status == 503


if not POSTGRESQL_URL:

    def test_a_clean_stop_leaves_one_whole_file(empty_site, tmp_path):
        with empty_site.serving(workers=2) as server:
            one_move(server)

        (file,) = empty_site.folder.glob("scorpion.sqlite3*")
        shutil.copy(file, tmp_path)
        assert Site(tmp_path, {}).sql("SELECT seed FROM solitaire_gamerecord") == [(4,)]

    @pytest.mark.parametrize("part", ["solitaire_gamerecord", "guest_results"])
    def test_the_health_check_fails_on_a_damaged_page_of_the_games(empty_site, part):
        with empty_site.serving() as server:
            player = one_move(server)
            empty_site.sql("PRAGMA wal_checkpoint(TRUNCATE)")
            ((page,),) = empty_site.sql(f"SELECT rootpage FROM sqlite_master WHERE name = '{part}'")
            with (empty_site.folder / "scorpion.sqlite3").open("r+b") as file:
                file.seek((page - 1) * 4096)
                file.write(b"\xff" * 4096)

            assert player.get("/healthz").status == 503

    @pytest.mark.parametrize("name", ["scorpion.sqlite3", "scorpion.sqlite3-shm"])
    def test_a_read_only_file_is_named_at_the_start(empty_site, name):
        empty_site.run("migrate")
        (empty_site.folder / name).touch()
        (empty_site.folder / name).chmod(0o400)

        command = [*AS_A_USER, *SERVE, "--port", str(free_port())]
        result = subprocess.run(
            command, env=empty_site.environment(), capture_output=True, text=True, timeout=30
        )

        assert f"{empty_site.folder / name} is read-only" in refusal(result)

    def test_play_resumes_after_a_read_only_spell(empty_site):
        with empty_site.serving() as server:
            player = one_move(server)
        with empty_site.serving(port=server.port, wrapper=AS_A_USER):
            (empty_site.folder / "scorpion.sqlite3").chmod(0o400)
            assert {player.tab().get("/healthz").status for _ in range(80)} == {503}

            (empty_site.folder / "scorpion.sqlite3").chmod(0o600)
            assert {player.tab().get("/healthz").status for _ in range(80)} == {200}
            assert columns(player.tab().play(LINE[1])) == columns_after(LINE[:2])

else:

    def test_a_read_only_database_is_named_at_the_start(empty_site):
        empty_site.run("migrate")
        empty_site.set_read_only("on")
        line = refusal(empty_site.run("--port", free_port()))
        assert empty_site.database_name in line
        assert "read-only" in line

    def test_options_in_the_url_leave_our_limits_in_force(site):
        url = f"{site.postgresql_url}?options=-c%20statement_timeout%3D9s"
        show = (
            "from django.db import connection; cursor = connection.cursor()\n"
            "for name in ('statement', 'lock', 'idle_in_transaction_session'):\n"
            "    print(*cursor.execute(f'SHOW {name}_timeout').fetchone())"
        )
        result = site.run("shell", "--no-imports", "-c", show, DATABASE_URL=url)
        assert result.stdout.split() == ["9s", "3s", "10s"]
