"""`scorpion backup`, and a restore from it."""

import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.processes.sites import Site
from tests.processes.watching import LINE, columns, columns_after, records, refusal
from tests.support.client import Player
from tests.support.games import winning_play


@pytest.fixture
def sqlite_site(tmp_path):
    return Site(tmp_path / "data", {})


@pytest.mark.slow
def test_a_backup_made_during_play_is_private_and_restores_everything(sqlite_site, tmp_path):
    folder, backed_up = tmp_path / "backups" / "monday", threading.Event()
    with sqlite_site.serving() as server, ThreadPoolExecutor(1) as pool:
        guest, member = Player(server.port), Player(server.port)
        for player in (guest, member):
            player.open("scorpion", 4)
            player.play(LINE[0])
        member.sign_up("ann")
        moves = winning_play(Player(server.port))
        playing = pool.submit(lambda: next(move for move in moves if backed_up.wait(0.01)))

        try:
            result = sqlite_site.run("backup", folder)
        finally:
            backed_up.set()

        playing.result()
        guest.tab().play("deal")  # too late for the backup

    assert (result.returncode, result.stderr) == (0, "")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}
    assert modes == {"monday": 0o700, "scorpion.sqlite3": 0o600, "secret-key": 0o600}
    with Site(folder, {}).serving() as restored:
        assert columns(guest.tab(restored.port).play(LINE[1])) == columns_after(LINE[:2])
        phone = Player(restored.port)
        phone.sign_in("ann")
        assert records(phone) == [(4, "playing", 1)]


def test_a_wrong_data_folder_is_refused_and_nothing_is_made(sqlite_site, tmp_path):
    assert "holds no database" in refusal(sqlite_site.run("backup", tmp_path / "backup"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("content", ["", "This is not a database. " * 10], ids=["empty", "damaged"])
def test_an_unusable_database_leaves_no_backup(sqlite_site, tmp_path, content):
    sqlite_site.folder.mkdir()
    (sqlite_site.folder / "scorpion.sqlite3").write_text(content)

    result = sqlite_site.run("backup", tmp_path / "backup", SCORPION_SECRET_KEY="k" * 50)

    assert "No backup was made" in refusal(result)
    assert list((tmp_path / "backup").iterdir()) == []


def test_nothing_is_overwritten(sqlite_site):
    sqlite_site.folder.mkdir()
    (sqlite_site.folder / "scorpion.sqlite3").write_text("precious")

    assert "already holds" in refusal(sqlite_site.run("backup", sqlite_site.folder))
    assert (sqlite_site.folder / "scorpion.sqlite3").read_text() == "precious"


def test_postgresql_is_left_to_pg_dump(sqlite_site, tmp_path):
    result = sqlite_site.run("backup", tmp_path, DATABASE_URL="postgres://127.0.0.1/unused")

    assert "pg_dump" in refusal(result)
