"""Finding the better move."""

import pytest

from solitaire.background.jobs import BusyError
from solitaire.table import review
from tests.cases import KNOTTED, TURNING

pytestmark = pytest.mark.django_db

LOSING, BETTER = KNOTTED[TURNING], "4H-6"


@pytest.fixture
def reviewer(anyone):
    anyone.open(763041)
    anyone.play_out(KNOTTED)
    anyone.post("/rewind/")
    return anyone


def buttons(page):
    return [button.text for button in page.board.select(".offers > .button")]


def marked(page, kinds):
    return {card["data-card"] for card in page.board.select(kinds)}


def test_the_review_asks_for_a_better_move_and_shows_what_there_was_to_see(reviewer):
    page = reviewer.page
    assert page.note == "It went wrong here, at move 25: you put 3♥ on 4♥. Find a better move."
    assert page.why == (
        "A mistake that you could have seen. "
        "4♥ needs 5♥, but 5♥ would sit on top of it until 7♥ moves. "
        "7♥ needs 8♥, but 4♥ covers it. So 4♥ and 7♥ would wait for each other for ever."
    )
    assert marked(page, ".knotted") == {"4H", "5H", "7H", "8H"}
    assert buttons(page) == ["Show me", "Play on"]
    assert not page.board.has_attr("data-hint")


def test_a_move_that_works_is_told_so(reviewer):
    page = reviewer.play(BETTER)
    assert (page.note, page.moves) == (
        "That works so far. Keep going until a new card shows.",
        TURNING + 1,
    )
    assert page.board["data-verdict"] == "winnable"
    assert page.board["data-spoken"].startswith("Moved 4 of hearts to column 6. That works")


def test_a_move_that_loses_stands_until_the_player_tries_again(reviewer):
    page = reviewer.play(LOSING)
    assert (page.board["data-verdict"], page.moves) == ("unwinnable", TURNING + 1)
    assert buttons(page) == ["Try again", "Show me", "Play on"]
    page = reviewer.press(page.offer)
    assert (page.moves, page.board["data-blamed"]) == (TURNING, LOSING)


@pytest.mark.parametrize("tries", [[], [LOSING], [LOSING, "KD-6"]], ids=len)
def test_show_me_points_at_a_winning_move_from_the_turning_point_and_at_no_other(reviewer, tries):
    reviewer.play(*tries)
    page = reviewer.press(reviewer.page.board.find("button", string="Show me"))
    assert (page.moves, page.why) == (TURNING, "")
    assert marked(page, ".to-left, .to-right") == {page.board["data-hint"][:2]}
    assert not marked(page, ".blamed, .knotted")


def test_making_each_shown_move_by_hand_carries_on_to_the_win(reviewer):
    page = reviewer.press(reviewer.page.offer)
    while page.board["data-runs"] != "4":
        puzzle = ["Try a puzzle"] * ("is solved" in page.why)
        assert buttons(page) == ["Play it", *puzzle, "Play on"]
        page = reviewer.play(page.board["data-hint"])
    assert page.text(".kind").startswith("With the solver")


def test_another_move_than_the_one_shown_gets_a_verdict(reviewer):
    reviewer.press(reviewer.page.offer)
    page = reviewer.play(LOSING)
    assert page.board["data-verdict"] == "unwinnable"
    assert not page.board.has_attr("data-hint")


def test_a_hinted_move_gets_a_verdict_and_gives_nothing_more_away(reviewer):
    page = reviewer.play(reviewer.post("/hint/").board["data-hint"])
    assert page.board["data-verdict"] == "winnable"
    assert not page.board.has_attr("data-hint")


def test_a_batch_carries_the_review_on(reviewer):
    assert reviewer.post("/play/", actions=LOSING).board["data-verdict"] == "unwinnable"
    assert reviewer.post("/play/", actions=f"undo {BETTER} undo").note.startswith("It went wrong")


def test_taking_a_losing_try_back_brings_its_explanation_back_and_moves_nothing_more(reviewer):
    asked = reviewer.page
    key, _, revision = reviewer.play(LOSING).fields["state"].partition(".")
    page = reviewer.post("/undo/")
    assert (page.note, page.why) == (asked.note, asked.why)
    assert page.fields["state"] == f"{key}.{int(revision) + 1}"


def test_redo_to_the_turning_point_sets_the_task_again(reviewer):
    asked = reviewer.page
    reviewer.post("/undo/")
    page = reviewer.post("/redo/")
    assert (page.note, page.why) == (asked.note, asked.why)


@pytest.mark.parametrize("tries", [[], [BETTER], [LOSING]], ids=str)
def test_a_reload_shows_the_review_as_it_stood(reviewer, tries):
    reviewer.play(*tries)
    before = reviewer.page
    for page in (reviewer.get("/"), reviewer.get("/"), reviewer.post("/play/", actions="")):
        assert (page.note, page.why, buttons(page)) == (before.note, before.why, buttons(before))


def test_an_action_without_the_field_leaves_the_review_for_good(reviewer):
    reviewer.submit("/choose/")
    assert reviewer.get("/").note == ""


def test_hint_in_a_position_just_called_lost_points_back(reviewer):
    reviewer.play(LOSING)
    page = reviewer.post("/hint/")
    assert (page.note, page.board.get("data-hint")) == ("This position cannot be won.", None)
    assert reviewer.press(page.offer).moves == TURNING


def test_hint_points_back_after_a_check_unless_the_deal_never_could_be_won(player):
    player.open(10)
    player.play("deal")
    player.post("/check/")
    assert player.post("/hint/").offer.text == "Where did it go wrong?"
    player.post("/rewind/")
    assert not player.post("/hint/").board.has_attr("data-verdict")


def test_a_game_that_can_still_be_won_has_no_wrong_move(player):
    player.open(4)
    player.play("2C-2")
    assert player.post("/rewind/").note == "No move lost it: you can still win."


@pytest.mark.parametrize(
    ("path", "fields"), [("/move/", {"card": "9S"}), ("/hint/", {}), ("/choose/", {})]
)
def test_a_refusal_a_hint_and_the_chooser_do_not_end_the_review(reviewer, path, fields):
    reviewer.post(path, **fields)
    assert reviewer.play(BETTER).board["data-verdict"] == "winnable"


def test_play_on_leaves_the_review(reviewer):
    reviewer.get(reviewer.page.board.find("a", string="Play on")["href"])
    assert reviewer.get("/").note == ""
    page = reviewer.play(LOSING)
    assert (page.note, page.board.get("data-verdict")) == ("", None)


def test_a_move_stands_when_the_solver_is_too_busy_to_comment(reviewer, monkeypatch):
    def busy(*_, **__):
        raise BusyError

    monkeypatch.setattr(review, "search", busy)
    page = reviewer.play(BETTER)
    assert (page.status, page.moves, page.board["data-verdict"]) == (200, TURNING + 1, "unknown")
    assert "review" in page.fields


def test_a_comment_counts_as_asking_the_solver(player):
    player.open(4)
    assert player.post("/move/", card="2C", review="").board["data-verdict"] == "winnable"
    assert player.records[0]["helped"] == "yes"
