"""What the service worker is told to keep."""

import json
import re

from tests.players import Player


def kept_by(player):
    return json.loads(re.search(r"self\.kept=(.*);import", player.get("/worker.js").html)[1])


def test_all_that_the_kept_pages_load_is_kept(player):
    kept = kept_by(player)
    for path in (*kept["pages"].values(), kept["elsewhere"]):
        page = player.get(path)
        loaded = page.soup.select("script[src], link[rel=stylesheet], link[rel=icon]")
        assert page.status == 200
        assert loaded
        assert {part.get("src") or part["href"] for part in loaded} <= set(kept["files"])


def test_the_kept_pages_are_the_same_for_every_player(player):
    player.sign_up("ann")
    player.open(4)
    player.play("2C-2")
    kept = kept_by(player)
    for path in (*kept["pages"].values(), kept["elsewhere"]):
        assert player.get(path).html == Player().get(path).html


def test_a_change_of_settings_renews_what_is_kept(player):
    before = kept_by(player)["version"]
    player.submit("/settings/", theme="dark")
    assert kept_by(player)["version"] != before
