"""`POST /play/`, and the spare deals that a page plays while it has no connection."""

import gzip
import json
import re

import pytest

from solitaire.cookies import own
from solitaire.game import actions
from solitaire.models import GameRecord
from solitaire.rules.deals import deal
from solitaire.rules.notation import CARD_CODES, format_move
from solitaire.rules.variants import SCORPION, VARIANTS
from solitaire.storage.session_store import SessionStore
from solitaire.table.apply import STEPS_PER_LOCK
from tests.cases import winning_line
from tests.players import Player

LINE = winning_line("scorpion", 4)


def saved(page):
    return json.loads(page.board["data-saved"])


def first_move(page):
    variant, seed = page.deal
    return format_move(deal(VARIANTS[variant], seed).legal_moves()[0])


def test_a_batch_leaves_what_its_actions_would_one_by_one(anyone):
    anyone.open(4)
    page = anyone.post("/play/", actions="2C-2 deal undo redo restart redo TC-1")
    other = Player()
    other.open(4)
    assert (page.outcome, page.columns) == ("done", other.play("2C-2", "TC-1").columns)
    assert (page.moves, page.stats, anyone.results) == (2, ("1", "0", "0%"), [(4, "playing")])


@pytest.mark.parametrize("typed", ["2c-2, 10C-1, DEAL", " 2C-2\n\tTC  Deal "])
def test_actions_may_be_typed_loosely(player, typed):
    assert player.send(player.open(4).fields, typed).moves == 3


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        ("5S-1", "5♠ goes on 6♠"),
        ("redo", "nothing to redo"),
        ("hint", "“hint” is not an action"),
        ("TC-99", "not a column"),
    ],
)
def test_it_stops_at_the_first_illegal_action_and_keeps_those_before(player, wrong, reason):
    fields = player.open(4).fields
    for _ in range(2):
        page = player.send(fields, ["2C-2", wrong, "deal"])
        assert (page.outcome, page.moves) == ("refused", 1)
        assert reason in page.note
    assert player.get("/").moves == 1


def test_nothing_is_played_after_the_win(player):
    page = player.send(player.open(4).fields, [*LINE, "undo"])
    assert (page.outcome, player.results) == ("refused", [(4, "won")])


@pytest.mark.parametrize("intents", [("", "", ""), ("a", "a", "a"), ("a", "b", "c")], ids=str)
def test_a_batch_counts_once_when_it_is_sent_again_or_with_more(player, intents):
    fields = player.open(4).fields
    batches = ("2C-2 deal undo", "2C-2 deal undo", "2C-2 deal undo undo redo TC-1")
    pages = [
        player.send(fields, words, intent=intent)
        for words, intent in zip(batches, intents, strict=True)
    ]
    assert [(page.outcome, page.moves) for page in pages] == [("done", 1), ("done", 1), ("done", 2)]
    late_twin = player.send(fields, batches[0], intent=intents[0])
    assert (late_twin.outcome, late_twin.moves) == ("behind", 2)


def test_with_no_board_only_the_intent_marks_a_repeat(player):
    player.open(4)
    token = {"csrfmiddlewaretoken": player.play(*LINE[:5]).fields["csrfmiddlewaretoken"]}
    moves = [player.send(token, "undo", intent=intent).moves for intent in ("a", "a", "b", "", "")]
    assert moves == [4, 4, 3, 2, 1]


def test_other_actions_from_an_old_board_are_not_played(player):
    fields = player.open(4).fields
    player.send(fields, "2C-2")
    page = player.send(fields, "TC-1 deal")
    assert (page.outcome, page.moves) == ("behind", 1)
    assert player.send(fields, "").outcome == "done"


def test_a_repeated_win_is_answered_with_the_win(player):
    fields = player.open(4).fields
    player.send(fields, LINE)
    player.get("/")
    again = player.send(fields, LINE)
    assert (again.outcome, again.text(".won h2")) == ("done", "You won!")
    assert player.results == [(4, "won")]


def test_a_long_batch_lets_go_of_the_lock_now_and_then(player, monkeypatch):
    fields, locked, move, per_lock = player.open(4).fields, SessionStore.locked, actions.move, []

    def count_lock(*args, **kwargs):
        per_lock.append(0)
        return locked(*args, **kwargs)

    def count_move(*args, **kwargs):
        per_lock[-1] += 1
        return move(*args, **kwargs)

    monkeypatch.setattr(SessionStore, "locked", count_lock)
    monkeypatch.setattr(actions, "move", count_move)
    words = [*["TC-1", "undo"] * 400, "2C-2"]
    assert [player.send(fields, words).moves for _ in range(2)] == [1, 1]
    assert (sum(per_lock), max(per_lock)) == (401, STEPS_PER_LOCK // 2)
    assert saved(player.get("/"))["revision"] == len(words)


def test_a_batch_that_changes_nothing_ends(player):
    assert player.send(player.open(4).fields, ["restart"] * 600).outcome == "done"
    assert player.results == []


def test_the_time_is_the_pages_across_restarts(player, wait):
    fields = player.open(4).fields
    wait(3600)
    words = [*LINE[:2], "restart", *LINE]
    clocks = [0, 20_000, 30_000, *range(0, 2000 * len(LINE), 2000)]
    for _ in range(2):
        page = player.send(fields, words, clocks=" ".join(map(str, clocks)), clock=clocks[-1])
        assert (page.clock, player.records[0]["seconds"]) == (96, "126")


@pytest.mark.parametrize(
    ("waited", "date"), [(86_400_000, "2027-01-17 08:00:00"), (10**14, "2027-01-15 08:00:00")]
)
def test_a_game_is_dated_when_it_was_played_and_never_before_its_deal(player, wait, waited, date):
    fields = player.open(4).fields
    wait(3 * 86_400)
    page = player.send(fields, "2C-2", waited=waited)
    player.send(page.fields, "TC-1", waited=5)
    assert player.records[0]["date"] == date


def test_one_reading_is_that_of_the_last_action(player, wait):
    fields = player.open(4).fields
    wait(3600)
    assert player.send(fields, LINE, clock=75_000).clock == 75


def test_a_batch_teaches_the_tips_and_heeds_a_peek(player):
    player.open(4)
    player.post("/check/")
    player.open(5)
    page = player.send(player.open(4).fields, LINE[:2])
    assert (page.text(".tip small"), player.records[0]["helped"]) == ("Tip 3 of 3", "yes")


def test_a_game_sent_aside_leaves_the_table_as_it_is(player):
    fields = player.open(4).fields
    player.open(9)
    assert player.send(fields, LINE[:3], aside=1).moves == 3
    table = player.get("/")
    assert (table.deal, list(table.ways_back)) == (("scorpion", 9), ["Scorpion #4"])


def test_a_guest_is_told_that_signing_in_may_bring_the_game_back(player):
    player.sign_up("ann")
    player.open(4)
    fields = player.play("2C-2").fields
    del player.client.cookies[own("sessionid")]
    page = player.send(fields, "TC-1")
    assert (page.outcome, page.offer.text) == ("behind", "Sign in")
    player.sign_in("ann")
    assert player.send(fields, "TC-1").moves == 2


def test_a_moves_answer_does_not_grow_with_the_game(player):
    player.open(4)
    player.post("/play/", actions=" ".join(LINE[:30]))
    answer = player.post("/play/", actions=LINE[30])
    assert "moves" not in saved(answer)
    assert len(gzip.compress(answer.html.encode())) < 3000
    assert len(saved(player.get("/"))["moves"]) == 31


def test_the_redo_line_names_no_card_that_is_face_down_again(player):
    page = player.send(player.open(4).fields, [*LINE[:-1], "restart"])
    opening = deal(SCORPION, 4)
    hidden = [card for cards in opening.columns[:4] for card in cards[:3]]
    for board in (page.board, player.get("/").board):
        codes = "|".join(CARD_CODES[card] for card in hidden)
        assert not re.search(rf"(?<!\w)({codes})(?!\w)", str(board))


def test_a_spare_is_of_the_players_level_and_leaves_no_trace_until_it_is_played(player):
    player.open(4)
    player.post("/new/", variant="wasp", deals="medium")
    before = player.session
    page = player.spare("wasp")
    assert (page.deal[0], page.board["data-level"]) == ("wasp", "medium")
    assert (player.session, GameRecord.objects.count()) == (before, 0)
    assert player.spare("spider").status == 400


def test_games_played_on_spares_are_recorded_once_and_in_order(player):
    fields = player.open(4).fields
    second, third = player.spare(), player.spare()
    for _ in range(2):
        player.send(fields, "2C-2")
        player.send(second.fields, first_move(second), left=fields["state"].replace(".0", ".1"))
        player.send(third.fields, "", left=second.key)
    assert player.results == [(4, "lost"), (second.deal[1], "lost")]
    assert player.get("/").key == third.key


def test_new_game_with_no_signal_loses_no_game_that_was_played_on_meanwhile(player):
    player.open(4)
    left = player.play(LINE[0]).fields["state"]
    player.tab().play(LINE[1])
    player.send(player.spare().fields, "", left=left)
    assert player.results == [(4, "playing")]
