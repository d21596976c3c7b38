"""Which game is a player's own after an upgrade from commit c80ffe6."""

import json

import pytest
from django.conf import settings as site

from solitaire.game import saves
from solitaire.game.game import Game
from solitaire.rules.variants import SCORPION
from tests.storage.releases import browser, stored, upgrade_from, with_prefix

BROWSERS = stored("c80ffe6", "browsers")
ANN, GUESTS_DEAL_4, ANNS_DEAL_4 = 1, 2, 4  # ids in the release's rows
EARLIER, LATER = "2026-12-31 20:00:00", "2026-12-31 20:30:00"  # than its games began
UNPLAYED, SIDE_TRIP = 77, 12


@pytest.fixture
def rows(transactional_db, settings):
    """The release's rows, in which every game was reached by its number."""
    settings.SECRET_KEY = BROWSERS["secret_key"]
    return stored("c80ffe6", "rows")


def game_row(rows, row_id):
    return next(row for row in rows["solitaire_gamerecord"] if row["id"] == row_id)


def make_dealt(row):
    data = json.dumps(json.loads(row["data"]) | {"origin": "winnable"})
    row.update(origin="winnable", data=data)


def note_new_game(rows, at, data=None):
    save = saves.dump(Game.dealt(SCORPION, UNPLAYED, 0)) | {"version": 2, "origin": "winnable"}
    rows["solitaire_dealtgame"] = [
        {"account_id": ANN, "dealt_at": at, "data": data or json.dumps(save)}
    ]


def my_game_after_a_side_trip(rows, name):
    upgrade_from("c80ffe6", "0006_account_preferences", rows)
    player = browser({"cookies": with_prefix(BROWSERS[name]["cookies"], site.COOKIE_PREFIX)})
    player.open(SIDE_TRIP)
    page = player.get("/my-game/")
    return page.deal[1], page.moves


@pytest.mark.parametrize(
    ("name", "row_id", "moves"), [("guest", GUESTS_DEAL_4, 2), ("phone", ANNS_DEAL_4, 4)]
)
def test_it_is_the_last_game_that_was_dealt(rows, name, row_id, moves):
    make_dealt(game_row(rows, row_id))
    assert my_game_after_a_side_trip(rows, name) == (4, moves)


@pytest.mark.parametrize(("at", "own"), [(EARLIER, (4, 4)), (LATER, (UNPLAYED, 0))])
def test_a_new_game_with_no_move_counts_if_it_came_last(rows, at, own):
    make_dealt(game_row(rows, ANNS_DEAL_4))
    note_new_game(rows, at)
    assert my_game_after_a_side_trip(rows, "phone") == own


def test_a_typed_number_is_not_the_players_own(rows):
    note_new_game(rows, EARLIER, game_row(rows, ANNS_DEAL_4)["data"])
    assert my_game_after_a_side_trip(rows, "phone") == (SIDE_TRIP, 0)
