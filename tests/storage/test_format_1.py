"""Data written by the first release. Every later one must open it: never regenerate the files."""

import json
import sqlite3
from contextlib import closing

import pytest

from solitaire.game import saves
from solitaire.rules.notation import format_line
from tests.cases import DATA, POSITIONS, drawn
from tests.support.client import Player
from tests.support.servers import serving

FIXTURES = DATA / "format-1"


def test_the_saved_game_opens_whole():
    game = saves.load(json.loads((FIXTURES / "save.json").read_text()))
    assert (game.variant.key, game.seed, game.helped) == ("scorpion", 4, True)
    assert (format_line(game.moves), game.cursor) == ("2C-2 deal", 1)
    assert drawn(game.position) == POSITIONS["deal-4-group"]["columns"]
    assert game.opening.after(game.proof).is_won


@pytest.mark.processes
def test_the_database_opens_whole(tmp_path):
    access = json.loads((FIXTURES / "access.json").read_text())
    with closing(sqlite3.connect(tmp_path / "scorpion.sqlite3")) as database:
        database.executescript((FIXTURES / "database.sql").read_text())

    with serving(tmp_path, settings={"SCORPION_SECRET_KEY": access["secret_key"]}) as server:
        guest, member, newcomer = (Player(server.port) for _ in range(3))
        guest.cookies["sessionid"] = access["guest_session"]
        page = guest.get("/")
        assert (page.data("seed"), page.data("spoken")) == ("4", "")
        assert "Back to Scorpion #1151" in page.text
        assert "Reserve used" in guest.play("redo").text

        member.cookies["sessionid"] = access["account_session"]
        assert member.get("/").data("variant") == "wasp"
        newcomer.sign_in("ann")
        rows = newcomer.get("/stats/records.csv").text.splitlines()[1:]
        assert [row.split(",")[1:5] for row in rows] == [
            ["scorpion", "4", "won", "49"],
            ["easy", "18644", "lost", "1"],
            ["wasp", "6", "playing", "1"],
        ]
        assert guest.get(f"/replay/{access['replay_key']}/?move=49").data("runs") == "4"
        assert guest.get("/daily/?variant=easy&date=2026-01-01").data("seed") == "18644"
