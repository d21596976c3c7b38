import re

import pytest
from django.db import connection

from solitaire.game import adviser
from solitaire.models import GameRecord
from solitaire.rules.variants import VARIANTS
from solitaire.solver import Solution, Turning, Verdict, solve
from tests.cases import KNOTTED, TURNING, TURNING_POINTS, winning_line
from tests.effort import then_slow


@pytest.fixture
def no_time(monkeypatch):
    """From here on, every search gives up."""
    gave_up = Solution(Verdict.UNKNOWN, ())
    return lambda: monkeypatch.setattr(adviser, "solve", lambda *_: gave_up)


def test_hint_outlines_and_names_a_legal_move_and_marks_nothing(anyone):
    anyone.open(4)
    anyone.play("deal")
    page = anyone.post("/hint/")
    card, column = page.board["data-hint"].split("-")
    assert "hinted" in page.board.select_one(f"[data-card='{card}']")["class"]
    assert re.fullmatch(rf"Hint: move .* column {column}\. It [^.]+\.", page.note)
    anyone.play(page.board["data-hint"])
    assert not GameRecord.objects.get().helped


def test_hint_suggests_the_reserve_and_then_admits_that_nothing_helps(player):
    player.reach("no-opening-move")
    assert player.post("/hint/").board["data-hint"] == "deal"
    player.reach("no-more-moves")
    page = player.post("/hint/")
    assert "No move helps" in page.note
    assert not page.board.has_attr("data-hint")


def test_check_names_and_outlines_a_knot(anyone):
    anyone.open(10)
    page = anyone.post("/check/")
    assert page.board["data-verdict"] == "unwinnable"
    assert page.why == (
        "2♥ needs 3♥, but 6♠ covers it. 6♠ needs 7♠, but 2♥ covers it. "
        "So 2♥ and 6♠ wait for each other for ever. Face down: 2♥ and 7♠."
    )
    assert len(page.board.select(".knotted")) == 4


@pytest.mark.parametrize("path", ["/check/", "/winning-move/", "/rewind/"])
def test_the_solver_marks_the_record(anyone, path):
    anyone.open(4)
    page = anyone.post(path)
    assert page.board["data-verdict"] == "winnable"
    anyone.play("TC-1")
    assert GameRecord.objects.get().helped


def test_running_out_of_time_is_unknown(player, no_time):
    player.open(4)
    no_time()
    assert player.post("/check/").board["data-verdict"] == "unknown"
    assert not player.post("/winning-move/").board.has_attr("data-hint")


@pytest.mark.parametrize("variant", then_slow(*VARIANTS))
def test_winning_moves_win_a_new_game_with_no_further_search(player, variant, no_time):
    player.get("/")
    player.post("/new/", variant=variant)
    no_time()
    page = player.post("/winning-move/")
    seen = []
    while page.board["data-runs"] != "4":
        assert page.columns not in seen
        seen.append(page.columns)
        shown = page.board["data-hint"]
        page = player.press(page.offer)
        assert player.session["game"]["moves"].split()[len(seen) - 1 :] == [shown]
    assert "With the solver" in page.text(".kind")


def test_a_kept_line_does_not_repeat_the_players_own_circle(player):
    player.reach("empty-column-wasp")
    player.play("TD-7", "TD-1")
    assert player.post("/check/").board["data-verdict"] == "winnable"
    after_circle = player.post("/winning-move/").board["data-hint"]
    player.post("/undo/")
    player.post("/undo/")
    assert player.post("/winning-move/").board["data-hint"] == after_circle


def test_rewind_goes_to_the_last_winnable_position_and_redo_leads_on(anyone):
    anyone.open(4)
    lost = anyone.play(*winning_line("scorpion", 4)[:11], "6D-2", "deal")
    assert anyone.post("/check/").board["data-verdict"] == "unwinnable"
    page = anyone.post("/rewind/")
    assert page.moves == 11
    assert "here, at move 12: you put 6♦ on 7♦." in page.note
    anyone.post("/redo/")
    assert anyone.post("/redo/").columns == lost.columns


def test_rewind_says_when_a_deal_never_could_be_won(anyone):
    assert anyone.reach("no-more-moves").text("dialog .button") == "Where did it go wrong?"
    page = anyone.post("/rewind/")
    assert "never could be won" in page.note
    assert page.moves == 3
    assert page.text("dialog .offers") == "New game Undo a move Restart this deal Close"


def test_auto_finish_is_offered_once_nothing_is_hidden_and_marks_nothing(anyone):
    page = anyone.open(4)
    assert "needs every card face up" in anyone.post("/finish/").note
    for move in winning_line("scorpion", 4):
        if "Auto-finish" in page.html:
            break
        assert page.board.select("[data-down], .reserve .back")
        page = anyone.play(move)
    assert not page.board.select("[data-down], .reserve .back")
    page = anyone.post("/finish/")
    assert (page.board["data-runs"], page.stats) == ("4", ("1", "1", "100%"))
    assert not GameRecord.objects.get().helped


def test_a_move_made_during_a_search_wins_and_no_lock_is_held(player, monkeypatch):
    player.open(4)
    other_tab, depth_outside = player.tab(), len(connection.atomic_blocks)

    def interrupted(*arguments):
        assert len(connection.atomic_blocks) == depth_outside
        other_tab.play("2C-2")
        return solve(*arguments)

    monkeypatch.setattr(adviser, "solve", interrupted)
    page = player.post("/winning-move/")
    assert (page.outcome, page.moves) == ("behind", 1)
    assert not page.board.has_attr("data-hint")


def test_the_first_question_is_answered_with_a_warning_and_marks_nothing(anyone):
    anyone.open(4)
    anyone.play("TC-1")
    page = anyone.post("/check/", warn="1")
    assert "a win counts as “With the solver”" in page.note
    assert not page.board.has_attr("data-verdict")
    assert not GameRecord.objects.get().helped
    page = anyone.press(page.offer)
    assert (page.board["data-verdict"], page.offer.text) == ("winnable", "Show a winning move")
    anyone.open(10)
    assert anyone.post("/check/", warn="1").board["data-verdict"] == "unwinnable"


@pytest.mark.parametrize(
    ("blame", "words"),
    [
        ("seen", r"^A mistake\. That move gives the last empty column to K♦. After"),
        ("hidden", r"^(A needless risk|You played it soundly).+ works"),
    ],
)
def test_a_lost_game_in_the_history_shows_where_it_went_wrong(player, monkeypatch, blame, words):
    monkeypatch.setattr(adviser, "JUDGING_SECONDS", 60)  # so that a busy machine judges alike
    case = next(row for row in TURNING_POINTS if row["blame"] == blame)
    moves, losing = case["moves"].split(), int(case["losing_move"])
    player.open(case["seed"], case["variant"])
    player.play(*moves)
    player.post("/restart/")
    player.post("/new/")
    button = player.get("/stats/history/").soup.select_one("[formaction='/rewind/']")
    page = player.submit("/rewind/", game=button["value"])
    assert (page.moves, page.board["data-blame"]) == (losing - 1, blame)
    assert page.board["data-blamed"] == moves[losing - 1]
    assert re.search(words, page.why)
    assert player.press(page.offer).board.has_attr("data-hint")
    assert player.results == [(int(case["seed"]), "lost")]


def test_a_rewind_that_runs_out_of_time_blames_nobody(player, monkeypatch):
    player.open(4)
    player.play("TC-1", "2C-2")
    monkeypatch.setattr(adviser, "last_winnable", lambda *_: Turning(1, None, certain=False))
    page = player.post("/rewind/")
    assert (page.moves, page.board["data-blame"]) == (1, "unknown")
    assert "could not prove that it loses" in page.why


def test_the_history_warns_before_the_solver_sees_anything(player):
    case = TURNING_POINTS[0]
    player.open(4)
    player.post("/check/")  # an earlier warning was about another deal
    player.open(case["seed"], case["variant"])
    player.play_out(case["moves"].split())
    player.post("/new/")
    form = player.get("/stats/history/").soup.select_one("[formaction='/rewind/']").parent
    fields = {field["name"]: field["value"] for field in form.select("[name]")}

    page = player.submit("/rewind/", **fields)
    assert "a win counts as “With the solver”" in page.note
    assert [(row["result"], row["helped"]) for row in player.records] == [("lost", "no")]
    assert player.press(page.offer).moves == int(case["losing_move"]) - 1
    assert player.records[0]["helped"] == "yes"


def test_a_hint_says_which_obvious_move_it_passes_over(player):
    player.open(875703)
    moves = """7C-2 AC-2 QC-3 4S-2 6C-3 2H-4 5D-5 JH-7 QH-2 deal 3H-1 JS-3 6S-4 5S-4 QD-7 AS-3 TC-2
    KC-5 JD-7 9C-2 4C-3 4H-1"""
    player.play_out(moves.split())
    assert player.post("/hint/").note == (
        "Hint: move 3♣ onto 4♣ in column 3. It frees 4♠. Moving 7♠ onto 8♠ would lose."
    )


def test_a_hint_warns_of_an_equal_move_that_ties_a_knot(player):
    player.open(763041)
    player.play_out(KNOTTED[:TURNING])
    assert player.post("/hint/").note.endswith(" Moving 3♥ onto 4♥ would lose.")
