"""A page offers a game back to a server that has gone back to a backup."""

from contextlib import contextmanager

import pytest
from django.db import transaction

from solitaire.models import GameRecord
from tests.cases import winning_line
from tests.players import HTMX, PASSWORD, Player

pytestmark = pytest.mark.django_db

LINE = winning_line("scorpion", 4)


@contextmanager
def lost_with_the_database():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def held_copy(player, moves, ticket="", **more):
    """What the script would send of the player's board."""
    copy = {"moves": " ".join(moves), "cursor": len(moves), "clock": 0, "earlier": 0}
    return player.page.fields | copy | {"ticket": ticket, "kind": "clean"} | more


def offer(player, copy):
    return player.client.post("/play/restore/", copy, headers=HTMX).status_code


def test_the_game_is_as_the_page_had_it_and_its_board_plays_on(player, wait):
    player.open(4)
    player.play(*LINE[:2])
    with lost_with_the_database():
        wait(100)
        player.play(*LINE[2:6])
        player.post("/undo/")
    copy = held_copy(player, LINE[:6], cursor=5, clock=40_000, earlier=30_000)

    assert [offer(player, copy) for _ in range(2)] == [201, 204]

    page = player.post("/redo/")
    assert (page.outcome, page.moves, page.clock) == ("done", 6, 40)
    assert [(row["moves"], row["seconds"]) for row in player.records] == [("6", "70")]


@pytest.mark.parametrize(
    ("before", "kind", "helped_and_clean"),
    [
        ("", "clean", ("no", "yes")),
        ("", "with_undo", ("no", "no")),
        ("", "", ("no", "no")),
        ("", "helped", ("yes", "no")),
        ("/check/", "clean", ("yes", "no")),
    ],
)
def test_a_win_keeps_its_kind(player, before, kind, helped_and_clean):
    player.open(4)
    player.play(LINE[0])
    if before:
        player.post(before)
    with lost_with_the_database():
        player.finish(LINE[1:])
    offer(player, held_copy(player, LINE, kind=kind))
    (row,) = player.records
    assert (row["result"], row["helped"], row["clean"]) == ("won", *helped_and_clean)


def test_a_game_that_was_taken_up_late_is_not_dated_back_to_its_deal(player, wait):
    player.open(4)
    wait(86_400)
    player.play(LINE[0])
    before = GameRecord.objects.get().played_at
    with lost_with_the_database():
        player.play(LINE[1])
    offer(player, held_copy(player, LINE[:2]))
    assert GameRecord.objects.get().played_at >= before


def test_a_daily_begun_after_the_backup_counts_for_its_day(player):
    player.open(4)
    with lost_with_the_database():
        ticket = player.get("/daily/?date=2026-09-23").fields["ticket"]
        player.play("deal")
    assert offer(player, held_copy(player, ["deal"], ticket)) == 201
    assert [(row["daily"], row["moves"]) for row in player.records] == [("2026-09-23", "1")]


@pytest.mark.parametrize(
    ("wrong", "status"),
    [
        *[({"moves": "2C-2 2C-2"}, 410), ({"moves": "jump"}, 410), ({"cursor": 3}, 410)],
        *[({"moves": ""}, 400), ({"state": "x"}, 400), ({"clock": -1}, 400)],
    ],
    ids=str,
)
def test_what_is_no_legal_game_changes_nothing(player, wrong, status):
    player.open(4)
    player.play(LINE[0])
    with lost_with_the_database():
        player.play(LINE[1])
    before = GameRecord.objects.get().data
    assert offer(player, held_copy(player, LINE[:2]) | wrong) == status
    assert GameRecord.objects.get().data == before


def test_a_win_is_final(player):
    key = player.win().key
    assert offer(player, held_copy(player, LINE[:1], state=f"{key}.900")) == 410
    assert player.results == [(4, "won")]


def test_another_players_game_cannot_be_taken(player):
    ticket = player.open(4).fields["ticket"]
    player.play(LINE[0])
    other = Player()
    other.open(9)
    assert offer(other, held_copy(other, LINE[:2], ticket, state=f"{player.page.key}.2")) == 409
    assert (other.results, player.get("/").moves) == ([], 1)


@pytest.mark.parametrize("path", ["/stats/reset/", "/account/delete/"])
@pytest.mark.parametrize("where", ["here", "on another device"])
def test_a_game_that_its_player_deleted_does_not_come_back(player, path, where):
    ticket = player.open(4).fields["ticket"]
    player.finish(LINE)
    copy = held_copy(player, LINE, ticket)
    player.sign_up("ann")
    deleter = player if where == "here" else Player()
    deleter.sign_in("ann")
    deleter.send_form(path, password=PASSWORD)
    player.get("/")

    assert offer(player, copy) == 410
    assert not GameRecord.objects.exists()
