"""Trying a puzzle, with and without JavaScript, and what is kept of it."""

import re

import pytest

from solitaire.game.puzzles import book
from solitaire.models import GameRecord, SolvedPuzzle
from solitaire.rules.notation import CARD_CODES, format_line, format_move
from solitaire.rules.position import DEAL
from solitaire.solver import Theme, budget
from tests.players import PASSWORD, Player
from tests.support.puzzles import first_puzzle, lines_through, solution

pytestmark = pytest.mark.django_db

TOTAL = len(book())
LONG = first_puzzle("burial", fewest_moves=3)


def send(player, puzzle, **values):
    return player.post(f"/puzzles/{puzzle.number}/", **values)


def make(player, puzzle, move):
    card, _, to = move.partition("-")
    return send(player, puzzle, card=card, to=to) if to else send(player, puzzle, actions=move)


def opened(player, puzzle):
    return player.get(f"/puzzles/{puzzle.number}/")


def solve(player, number):
    opened(player, puzzle := book()[number])
    return send(player, puzzle, actions=" ".join(solution(puzzle)))


def number_on(page):
    return int(page.board.form["action"].split("/")[-2])


def count_on(page):
    return int(page.board.select_one("[data-stat=puzzles]")["value"])


@pytest.mark.parametrize("theme", Theme)
def test_the_trap_is_shown_on_the_cards_and_the_safe_way_then_solves_it(anyone, theme):
    puzzle = first_puzzle(theme)
    at_first = opened(anyone, puzzle)
    assert at_first.data("puzzle") == "open"
    assert "Turn up the next card without spoiling the game." in at_first.text(".task")
    page = make(anyone, puzzle, format_move(puzzle.trap))
    assert (page.data("puzzle"), page.data("blamed")) == ("failed", format_move(puzzle.trap))
    assert page.columns == at_first.columns
    assert page.board.select(".blamed, .knotted")
    reasons = {"burial": "buries", "knot": "wait for", "space": "last empty", "reserve": "cover"}
    assert reasons[theme] in page.why
    states = [make(anyone, puzzle, move).data("puzzle") for move in solution(puzzle)]
    assert states == ["open"] * (len(states) - 1) + ["solved"]
    assert re.fullmatch(r"\w+ trap was [^.]+\. [^.]+ would have .+", anyone.page.why)
    assert anyone.page.text("#next-puzzle") == f"Next puzzle Puzzles solved: 1 of {TOTAL}"
    assert count_on(anyone.page) == 1


def test_a_dead_end_names_its_last_moves_and_the_right_king_is_told_what_it_did(player):
    opened(player, puzzle := book()[12])
    assert make(player, puzzle, format_move(puzzle.trap)).why == (
        "That move gives the last empty column to K♣. "
        "After that only 2♥ and 6♦ could move, and no card would turn up."
    )
    assert solve(player, puzzle.number).why.endswith("K♠ opened the way, with 9♠ onto 10♠.")


def test_every_safe_way_counts_and_none_takes_a_search(player, monkeypatch):
    monkeypatch.delattr(budget.Meter, "spend")
    puzzle = max(book().values(), key=lambda each: len(each.safe))
    fields, solved = opened(player, puzzle), 0
    for line, end in lines_through(puzzle.start):
        player.page = fields
        state = send(player, puzzle, actions=format_line(line)).data("puzzle")
        assert (state == "failed") == (not puzzle.is_safe(end))
        solved += state == "solved"
    assert solved > 3
    assert SolvedPuzzle.objects.count() == 1


def test_undo_redo_and_restart_stay_within_the_puzzle(anyone):
    start = opened(anyone, LONG).columns
    assert make(anyone, LONG, "undo").note == "There is nothing to undo."
    later = make(anyone, LONG, solution(LONG)[0]).columns
    assert make(anyone, LONG, "undo").columns == start != later
    assert make(anyone, LONG, "redo").columns == later
    assert make(anyone, LONG, "restart").columns == start


def test_a_refusal_keeps_the_moves_so_far_and_says_why(anyone):
    opened(anyone, LONG)
    so_far = make(anyone, LONG, solution(LONG)[0]).columns
    for values, reason in (
        ({"actions": "sideways" * 999}, "is not an action"),
        ({"actions": "deal"}, "already been dealt"),
        ({"card": "XX"}, "not a card"),
        ({"card": "2C", "to": "99"}, "not a column"),
    ):
        page = send(anyone, LONG, **values)
        assert (page.outcome, page.data("puzzle"), page.columns) == ("refused", "open", so_far)
        assert reason in page.note


def test_a_card_is_chosen_for_an_empty_column_without_javascript():
    player, puzzle = Player(htmx=False), first_puzzle("space")
    slot = opened(player, puzzle).board.select_one(".slot")
    listed = send(player, puzzle, to=slot["value"]).board.select(".chooser [name=card]")
    assert CARD_CODES[puzzle.trap.card] in [button["value"] for button in listed]


@pytest.mark.parametrize("theme", [Theme.SPACE, Theme.RESERVE])
def test_no_form_of_a_puzzle_leads_to_the_players_game(player, theme):
    puzzle = first_puzzle(theme)
    page = player.get(f"/puzzles/{puzzle.number}/?to=")
    assert page.board.select(".chooser form[action]")
    assert not page.soup.select("[formaction]")
    assert {form["action"] for form in page.soup.select("form[action]")} == {
        f"/puzzles/{puzzle.number}/"
    }


def test_a_puzzle_leaves_the_game_and_its_figures_alone(anyone):
    anyone.open(4)
    table = anyone.play("2C-2")
    session, rows = anyone.session, list(GameRecord.objects.values())
    opened(anyone, LONG)
    make(anyone, LONG, format_move(LONG.trap))
    solve(anyone, 1)
    assert (anyone.session, list(GameRecord.objects.values())) == (session, rows)
    page = anyone.get("/")
    assert (page.columns, page.stats) == (table.columns, table.stats)


def test_a_move_that_spoils_it_shows_no_hidden_card(player):
    puzzle = next(
        each
        for each in book().values()
        if each.trap != DEAL and each.start.play(each.trap).shows_more_than(each.start)
    )
    piles = zip(puzzle.start.columns, puzzle.start.face_down, strict=True)
    hidden = {CARD_CODES[card] for cards, down in piles for card in cards[:down]}
    opened(player, puzzle)
    page = make(player, puzzle, format_move(puzzle.trap))
    assert hidden.isdisjoint(re.findall(r"\b[2-9ATJQK][SHCD]\b", page.html))


def test_the_first_unsolved_opens_and_the_next_skips_those_solved(player):
    assert number_on(player.get("/puzzles/")) == 1
    solve(player, 2)
    assert solve(player, 1).board.select_one("#next-puzzle")["href"] == "/puzzles/3/"
    page = player.get("/puzzles/")
    assert (number_on(page), page.text(".stats")) == (3, f"Puzzles solved: 2 of {TOTAL}")
    assert solve(player, TOTAL).board.select_one("#next-puzzle")["href"] == "/puzzles/3/"


def test_the_end_of_the_book_leads_back_to_the_game(player):
    solve(player, 1)
    guest = player.session_row.get()
    others = range(3, TOTAL + 1)
    SolvedPuzzle.objects.bulk_create(SolvedPuzzle(guest=guest, number=each) for each in others)
    assert solve(player, 2).board.select_one("#next-puzzle")["href"] == "/my-game/"
    page = player.get("/puzzles/")
    assert (number_on(page), count_on(page)) == (1, TOTAL)


def test_a_theme_opens_its_first_unsolved(player):
    first, second = [each.number for each in book().values() if each.theme is Theme.KNOT][:2]
    assert number_on(player.get("/puzzles/?theme=Knot.")) == first
    solve(player, first)
    assert number_on(player.get("/puzzles/?theme=knot")) == second


def test_a_link_to_a_solution_solves_nothing(player):
    assert player.get(f"/puzzles/1/?tried={'+'.join(solution(book()[1]))}").status == 200
    assert not SolvedPuzzle.objects.exists()


@pytest.mark.parametrize("number", [0, TOTAL + 1, 10**30])
def test_a_number_that_is_not_in_the_book_is_told_so(player, number):
    page = player.get(f"/puzzles/{number}/")
    assert page.status == 404
    assert f"No such puzzle The puzzles are numbered from 1 to {TOTAL}." in page.text("main")


def test_a_shared_link_survives_its_sentence(player):
    link = player.get("/puzzles/7/").board.select_one("#share")["data-share"]
    assert number_on(player.get(f"{link}).")) == 7


def test_a_guests_progress_joins_the_accounts_and_follows_it(player):
    solve(player, 1)
    solve(player, 2)
    player.sign_up("ann")
    phone = Player()
    solve(phone, 2)
    solve(phone, 3)
    phone.sign_in("ann")
    assert count_on(player.get("/puzzles/")) == count_on(phone.get("/puzzles/")) == 3
    phone.submit("/account/sign-out/")
    assert count_on(phone.get("/puzzles/")) == 0


def test_a_reset_removes_progress_though_no_game_was_played(player):
    solve(player, 1)
    solve(other := Player(), 1)
    assert f"Puzzles solved: 1 of {TOTAL}" in player.get("/stats/").text()
    assert "which puzzles you have solved" in player.follow("Reset records").text()
    player.send_form("/stats/reset/")
    assert (count_on(player.get("/puzzles/")), count_on(other.get("/puzzles/"))) == (0, 1)


def test_deleting_the_account_removes_progress(player):
    player.sign_up("ann")
    solve(player, 1)
    player.send_form("/account/delete/", password=PASSWORD)
    assert not SolvedPuzzle.objects.exists()


@pytest.mark.parametrize(
    ("number", "move", "words"),
    [
        (75, "6C-7", "buries 9♣ under 10♣"),
        (148, "3D-1", "buries 4♦ under 5♦"),
        (170, "2S-9", "buries 9♥ under 10♥"),
        (68, "KC-5", "only 9♣, Q♥ and 4♥ could move"),
    ],
)
def test_a_dead_end_names_the_burial_that_matters_and_its_moves_in_order(
    player, number, move, words
):
    opened(player, book()[number])
    assert words in make(player, book()[number], move).why


def test_the_wrong_king_is_not_called_the_card_to_free(player):
    assert solve(player, 192).why.endswith("with Q♥ onto K♥.")
