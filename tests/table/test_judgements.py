"""A mistake, a needless risk or bad luck: on the table, in Hint, and in the records."""

import re

import pytest

from solitaire.game import adviser, reviewing
from solitaire.models import GameRecord
from solitaire.rules.notation import parse_move
from solitaire.solver import Assessment, Blame, Budget, Judgement, Suggestion, hints
from tests.cases import ODDS
from tests.effort import then_slow

pytestmark = pytest.mark.django_db

CASES = {"mistake": "701214", "risk": "700164", "luck": "700104", "wrong-king": "700470"}


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(adviser, "JUDGING_SECONDS", 60)  # so that a busy machine judges alike


def moves_of(kind):
    return next(row for row in ODDS if row["seed"] == CASES[kind])["moves"].split()


def review_of(player, variant, seed, line):
    player.open(seed, variant)
    player.play_out(line.split())
    return player.post("/rewind/")


def reviewed(player, kind):
    return review_of(player, "scorpion", CASES[kind], " ".join(moves_of(kind)))


def follow_hints(player):
    while move := player.post("/hint/").board.get("data-hint"):
        player.play(move)


def test_a_risk_is_compared_with_the_safer_move_which_is_the_one_shown(anyone):
    page = reviewed(anyone, "risk")
    assert (page.board["data-judgement"], page.board["data-blame"]) == ("risk", "hidden")
    assert page.note.endswith("Find a safer move.")
    assert re.search(r"^A needless risk\. .+ about 4 times in 10\. Another .+ 9 times", page.why)
    assert anyone.press(page.offer).board["data-hint"] == "QD-5"


def test_the_wrong_king_is_not_blamed_for_using_the_column(player):
    why = reviewed(player, "wrong-king").why
    assert re.search("empty column on K♣.+ The column is better used to let 9♥ go on 10♥", why)


def test_bad_luck_sets_no_quiz(anyone):
    page = reviewed(anyone, "luck")
    assert page.board["data-judgement"] == "luck"
    assert page.note == "The game was lost here, at move 3: you put 5♣ on 6♣. That was bad luck."
    assert re.search("^You played it soundly.+without seeing the hidden cards", page.why)
    assert re.search(r"move played works about \d.+ happens to win.+ about \d", page.why)
    assert page.offer.text == "Show what would have worked"
    page = anyone.press(page.offer)
    for _ in range(8):
        assert re.search(r"To win: [^.]+\. (It|That move) [^.]+\.$", page.note)
        page = anyone.press(page.offer)


def test_a_burial_that_was_a_fair_bet_is_not_passed_over_in_silence(player):
    page = review_of(player, "wasp", 910008, "QH-5 9D-2")
    assert page.why.startswith("You played it soundly, though that move buries 8♦ under 9♦.")


@pytest.mark.parametrize("is_shown", [True, False])
def test_a_review_is_solved_once_when_the_next_card_shows(player, is_shown):
    def unseen(page):
        return len(page.board.select("[data-down], .reserve .back"))

    page = reviewed(player, "risk")
    at_first, solved = unseen(page), []
    words = "That gets past the turning point." if is_shown else "Solved! You got past"
    for _ in range(8):
        shown = player.post("/winning-move/")
        was_open = unseen(shown) == at_first
        if is_shown:
            page = player.press(shown.offer)
        else:
            page = player.post("/play/", actions=shown.board["data-hint"], review="")
        solved.append(page.note.startswith(words))
        assert solved[-1] == (was_open and unseen(page) < at_first)
    assert solved.count(True) == 1


@pytest.mark.parametrize(("kind", "links"), [("mistake", 1), ("risk", 0)])
def test_the_end_of_a_mistakes_review_leads_to_a_puzzle_of_its_theme(anyone, kind, links):
    page, offered = reviewed(anyone, kind), []
    assert ("wait for each other" in page.why) == (kind == "mistake")
    for _ in range(10):
        page = anyone.press(page.offer)
        if link := page.board.select_one("#to-puzzle"):
            offered.append((link["href"], "is solved" in page.why))
    assert offered == [("/puzzles/?theme=knot", True)] * links


def test_a_move_that_puts_the_decision_off_is_told_so(player):
    player.open(700164)
    player.play("TS-3")
    player.post("/rewind/")
    assert player.play("5D-4").note == (
        "That does no harm, but the hard choice is still ahead. "
        "Moving 10♠ onto J♠ would still lose."
    )


LATE_KNOT = (
    "9H-3 3C-10 6C-5 7S-8 4D-4 9S-7 QD-9 2C-10 KD-7 7H-1 QS-2 2H-9 JS-9 9C-7 JH-10 5D-5 AD-6 7C-4 "
    "2S-8 7D-2 5C-2 AS-8 6H-1 KC-4 8H-8 AH-9 QC-4 5S-10 6S-9 KS-3 3D-5 TD-10 TS-3 JD-7 4C-2 2D-5 "
    "JC-4 9D-7 3S-1 8D-7 KH-10 4S-7 QH-10 5H-4"
)


def test_with_no_card_hidden_a_review_is_not_solved_while_the_move_still_loses(player):
    review_of(player, "mice", 920072, LATE_KNOT)
    assert player.play("AC-7").note.endswith("still ahead. Moving 5♥ onto 6♥ would still lose.")


def test_a_solved_review_warns_if_the_move_would_still_lose(player):
    line = (
        "4C-2 TS-8 8C-6 3S-6 5D-1 9H-4 8H-4 3C-2 4H-9 JS-6 QS-8 KH-7 2H-7 9S-8 KS-5 4D-1 KC-3 "
        "AD-1 8S-5 9C-9 JH-7 7S-5 2S-9 4S-6 TC-8"
    )
    review_of(player, "mice", 920178, line)
    assert re.search("^Solved.+ 10♣ onto J♣ would still lose", player.play("KD-1").note)


@pytest.mark.parametrize("column", [6, 7])
def test_either_of_two_empty_columns_answers_the_question_of_which_king(player, column):
    review_of(
        player, "scorpion", 920019, "AS-6 QS-1 5C-1 KS-5 9H-7 JH-1 8D-3 8H-1 JD-1 9S-4 6S-1 KC-7"
    )
    assert player.play(f"KH-{column}").note.startswith("That works so far.")


@pytest.mark.parametrize(
    ("variant", "seed", "line", "card"),
    [
        ("scorpion", 920101, "TH-5 4S-1 3S-1 deal 6S-3 KH-6", "KS"),
        ("mice", 920072, LATE_KNOT, "4H"),
    ],
    ids=["space", "knot"],
)
def test_show_me_begins_with_the_move_that_the_explanation_is_about(
    player, variant, seed, line, card
):
    page = player.press(review_of(player, variant, seed, line).offer)
    assert page.board["data-hint"][:2] == card


def test_a_losing_try_is_explained_as_a_try_and_the_task_stands(player):
    asked = reviewed(player, "wrong-king")
    page = player.press(player.play("KH-6").offer)
    assert (page.note, page.board["data-blamed"]) == (
        "That try loses too. Find another move.",
        "KH-6",
    )
    assert not re.search("luck|soundly|needless|move played", page.why)
    assert re.search("empty column on K♥.+That try works", page.why)
    player.play("KS-6")
    page = player.post("/undo/")
    assert (page.note, page.why) == (asked.note, asked.why)


def test_no_card_is_ringed_that_the_explanation_does_not_name(player, monkeypatch):
    assert reviewed(player, "risk").board.select(".knotted")
    monkeypatch.setattr(reviewing, "judge", lambda *_: Assessment(Blame.HIDDEN))
    page = reviewed(player, "wrong-king")
    assert page.why.startswith("It was a gamble")
    assert not page.board.select(".knotted")


def test_a_try_after_the_review_is_solved_is_still_a_try(player):
    reviewed(player, "wrong-king")
    assert player.play("KS-6", "9H-5").note.startswith("Solved!")
    player.post("/play/", actions="undo undo KH-6")
    assert player.post("/undo/").note.startswith("That try loses too.")


def test_a_review_does_not_shorten_the_recorded_game(player):
    reviewed(player, "mistake")
    assert player.records[0]["moves"] == str(len(moves_of("mistake")))


def test_a_move_is_called_hints_only_if_hint_named_it(player, monkeypatch):
    *earlier, losing = moves_of("luck")
    player.open(CASES["luck"])
    player.play(*earlier)
    monkeypatch.setattr(adviser, "advise", lambda *_: Suggestion(parse_move(losing)))
    assert player.post("/hint/").board["data-hint"] == losing
    player.play(losing)
    page = player.post("/rewind/")
    assert page.note.startswith("Move 3 lost the game. It was Hint’s: 5♣ onto 6♣.")
    assert page.why.startswith("Hint’s move was sound")


def test_hint_never_names_a_move_that_the_review_has_shown_to_lose(player, monkeypatch):
    player.open(700164)
    player.play("TS-3")
    blamed = player.post("/rewind/").board["data-blamed"]
    player.follow("Play on")
    monkeypatch.setattr(hints, "_BUDGET", Budget(positions=0))  # so that it sees no danger itself
    page = player.post("/hint/")
    assert page.board["data-hint"] != blamed
    assert page.note.endswith("The solver found that 10♠ onto J♠ loses.")


def test_a_hint_in_a_review_says_that_it_cannot_see_what_the_solver_does(player):
    reviewed(player, "luck")
    assert "does not see the hidden cards" in player.post("/hint/", review="").why
    player.follow("Play on")
    assert not player.post("/hint/").why


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "seed"), [("wasp", 5), ("scorpion", 59)])
def test_following_hint_through_reviews_never_repeats_a_loss(player, variant, seed):
    player.open(seed, variant)
    losses = []
    while len(losses) < 3 and player.page.board["data-runs"] != "4":
        follow_hints(player)
        if player.page.board["data-runs"] != "4":
            page = player.post("/rewind/")
            losses.append((page.moves, page.board["data-blamed"]))
    assert len(set(losses)) == len(losses)


def test_naming_the_only_action_costs_no_clean_win(player):
    player.reach("no-opening-move")
    assert player.post("/hint/").board["data-hint"] == "deal"
    assert player.session["game"]["clean"]
    player.open(4)
    player.post("/hint/")
    assert not player.session["game"]["clean"]


@pytest.mark.parametrize("kind", then_slow("risk", "mistake", "luck"))
def test_records_count_a_judgement_and_lead_back_to_it(player, kind, monkeypatch):
    player.open(4)
    player.play("deal")
    assert not player.get("/stats/").soup.select("#judged")
    asked = reviewed(player, kind)
    player.press(asked.offer)
    player.press(player.page.offer)  # the losing move is no longer among the game's own
    kept = GameRecord.objects.get(seed=CASES[kind]).data["moves"]
    player.post("/new/")

    with monkeypatch.context() as patch:
        patch.setattr("solitaire.background.pool.run", None)
        records = player.get("/stats/").soup
        counts = {each["data-stat"]: each.text for each in records.select("#judged dd")}
        assert counts == {"mistake": "0", "risk": "0", "luck": "0", kind: "1"}
        (row,) = player.get(records.select_one("#judged a")["href"]).soup.select(".games li")
    assert row.select(f".result-{kind}")

    page = player.submit("/rewind/", game=row.select_one("[formaction='/rewind/']")["value"])
    assert (page.note, page.why) == (asked.note, asked.why)
    assert GameRecord.objects.get(seed=CASES[kind]).data["moves"] == kept


def test_a_later_try_does_not_change_the_kept_judgement(player, monkeypatch):
    reviewed(player, "risk")
    monkeypatch.setattr(reviewing, "judge", lambda *_: Assessment(Blame.SEEN, Judgement.MISTAKE))
    player.play("TS-3")
    assert player.post("/rewind/").board["data-judgement"] == "mistake"
    assert GameRecord.objects.get().judgement == "risk"
