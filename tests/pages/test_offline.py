"""What the service worker is told to keep."""

import json
import re

import pytest

from tests.players import Player


def kept_by(player):
    return json.loads(re.search(r"self\.kept=(.*);import", player.get("/worker.js").html)[1])


def test_all_that_the_kept_pages_load_is_kept(player):
    kept = kept_by(player)
    for path in kept["pages"].values():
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
    for path in kept["pages"].values():
        assert player.get(path).html == Player().get(path).html


@pytest.mark.parametrize(
    "path",
    ["/", "/nowhere/", "/rules", "/move/", "/?seed=x", "/static/solitaire/img/icon.svg"],
)
def test_every_answer_is_marked_as_the_games(player, path):
    assert "Scorpion-Game" in player.client.get(path).headers
    assert "Scorpion-Game" in player.client.post(path).headers
    assert "Scorpion-Game" in player.client.get(path, headers={"Host": "no such host"}).headers


def test_an_open_page_is_answered_in_its_own_language_and_told_of_another(player):
    player.submit("/settings/", language="de")
    as_chosen, as_shown, unknown = (
        player.client.get("/spare/", headers={"Scorpion-Language": language})
        for language in ("de", "ru", "xx")
    )
    for answer in (as_chosen, unknown):
        assert b'lang="de"' in answer.content
        assert "Scorpion-Language" not in answer.headers
    assert b'lang="ru"' in as_shown.content
    assert as_shown["Scorpion-Language"] == "de"


def test_only_the_felt_and_the_back_in_use_are_kept(player):
    player.submit("/settings/", felt="wine", back="stars")
    kept = re.findall(r"(?:felt|back)-\w+", " ".join(kept_by(player)["files"]))
    assert sorted(kept) == ["back-stars", "felt-wine"]


def test_a_change_of_settings_renews_what_is_kept(player):
    before = kept_by(player)["version"]
    player.submit("/settings/", theme="dark")
    assert kept_by(player)["version"] != before
