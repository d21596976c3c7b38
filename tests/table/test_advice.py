import pytest
from django.db import connection

from solitaire import adviser
from solitaire.models import GameRecord
from solitaire.rules.variants import VARIANTS
from solitaire.solver import Solution, Verdict, solve
from tests.cases import winning_line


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
    assert page.note.endswith(f"column {column}.")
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
    assert "6♠ lies on 3♥ and 2♥ lies on 7♠, so neither can ever move." in page.note
    assert page.note.count("Face down: 2♥, 7♠.") == 1
    assert len(page.board.select(".knotted")) == 4


@pytest.mark.parametrize("path", ["/check/", "/winning-move/", "/rewind/"])
def test_the_solver_says_that_it_peeks_and_marks_the_record(anyone, path):
    anyone.open(4)
    page = anyone.post(path)
    assert page.board["data-verdict"] == "winnable"
    assert "sees the hidden cards" in page.note
    anyone.play("TC-1")
    assert GameRecord.objects.get().helped


def test_running_out_of_time_is_unknown(player, no_time):
    player.open(4)
    no_time()
    assert player.post("/check/").board["data-verdict"] == "unknown"
    assert not player.post("/winning-move/").board.has_attr("data-hint")


@pytest.mark.parametrize("variant", VARIANTS)
def test_winning_moves_win_a_new_game_with_no_further_search(player, variant, no_time):
    player.get("/")
    page = player.post("/new/", variant=variant)
    no_time()
    seen = []
    while page.board["data-runs"] != "4":
        assert page.columns not in seen
        seen.append(page.columns)
        page = player.play(player.post("/winning-move/").board["data-hint"])
    assert "with the solver’s help" in page.note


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
    assert "The losing step was to move 6♦ onto 7♦ in column 2." in page.note
    anyone.post("/redo/")
    assert anyone.post("/redo/").columns == lost.columns


def test_rewind_says_when_a_deal_never_could_be_won(anyone):
    assert "Back to where I could win" in anyone.reach("no-more-moves").text("dialog")
    page = anyone.post("/rewind/")
    assert "never could be won" in page.note
    assert page.moves == 3
    assert page.text("dialog .actions") == "New game Undo a move Close"


def test_auto_finish_is_offered_once_nothing_is_hidden_and_marks_nothing(anyone):
    page = anyone.open(4)
    assert "needs every card face up" in anyone.post("/finish/").note
    for move in winning_line("scorpion", 4):
        if "Auto-finish" in page.text():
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
