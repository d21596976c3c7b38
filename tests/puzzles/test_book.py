"""The book as it ships: its supply, its numbers, and that no luck decides a puzzle."""

import hashlib
import io
import random
from collections import Counter
from dataclasses import replace
from itertools import islice, permutations

import pytest

from solitaire.game.batches import Step
from solitaire.game.puzzle_attempts import attempt_at
from solitaire.game.puzzles import BOOK, book, write_book
from solitaire.puzzles import generator
from solitaire.puzzles.setting import set_puzzle
from solitaire.rules.notation import format_line
from solitaire.solver import Budget, Theme, Verdict, flaw_of, solve
from tests.effort import then_slow
from tests.support.puzzles import lines_through, unseen_in

PUZZLES = list(book().values())
FRESH_SAMPLE = 200
FEW_ENOUGH_TO_LIST = 8  # unseen cards
PARTS = 20


def verdict(position):
    return solve(position, Budget(positions=200_000)).verdict


def state_after(puzzle, line):
    return attempt_at(puzzle, Step.parse_all(format_line(line))).state


def test_the_book_covers_every_variant_and_theme_in_little_room():
    variants = Counter(each.variant.key for each in PUZZLES)
    assert list(book()) == list(range(1, len(PUZZLES) + 1))
    assert len(PUZZLES) >= 200
    assert variants["scorpion"] >= 100
    assert set(variants) >= {"scorpion", "wasp", "easy", "wasp2", "mice"}
    assert {each.theme for each in PUZZLES[:10]} == set(Theme)
    assert len({(each.variant, each.seed) for each in PUZZLES}) == len(PUZZLES)
    assert BOOK.stat().st_size < 60_000


def test_released_numbers_keep_their_positions():
    """Players' progress and links name them. New puzzles go at the end."""
    released = [f"{each.variant.key} {each.seed} {format_line(each.moves)}" for each in PUZZLES]
    digest = hashlib.sha256("\n".join(released[:220]).encode()).hexdigest()
    assert digest[:16] == "f80d5acee88c63d7"


def test_the_book_is_written_as_it_is_read():
    write_book(PUZZLES, written := io.StringIO())
    assert written.getvalue() == BOOK.read_text()


def test_every_puzzle_has_three_moves_and_a_reason_for_each_that_spoils_it():
    for puzzle in PUZZLES:
        assert len({move.card for move in puzzle.start.legal_moves()}) >= 3
        assert state_after(puzzle, [puzzle.trap]) == "failed"
        for line, position in lines_through(puzzle.start):
            if state_after(puzzle, line) == "open":
                spoilers = [
                    move
                    for move in position.legal_moves()
                    if not puzzle.is_safe(position.play(move))
                ]
                assert all(flaw_of(position, move) for move in spoilers), puzzle.number
                assert len(spoilers) < len(position.legal_moves()), puzzle.number


def arrangements(start, rng):
    """The position with its unseen cards in other orders. It shares nothing with the generator."""
    piles = list(zip(start.columns, start.face_down, strict=True))
    undealt = start.reserve if start.can_deal else ()
    unseen = [*(card for cards, down in piles for card in cards[:down]), *undealt]
    if len(unseen) <= FEW_ENOUGH_TO_LIST:
        rng.shuffle(orders := list(permutations(unseen)))
    else:
        orders = (rng.sample(unseen, len(unseen)) for _ in range(200_000))
    for order in map(iter, orders):
        columns = tuple((*islice(order, down), *cards[down:]) for cards, down in piles)
        yield replace(start, columns=columns, reserve=tuple(order) or start.reserve)


def check_odds(puzzle, size):
    start = puzzle.start
    fresh = arrangements(start, random.Random(f"fresh {puzzle.number}"))
    sample = list(islice((each for each in fresh if verdict(each) is Verdict.WINNABLE), size))
    assert len(sample) == size or unseen_in(start) <= FEW_ENOUGH_TO_LIST
    ways = [(line, end) for line, end in lines_through(start) if unseen_in(end) < unseen_in(start)]
    states = [state_after(puzzle, line) for line, _ in ways]
    assert "solved" in states
    for (line, end), state in zip(ways, states, strict=True):
        verdicts = Counter(verdict(each.after(line)) for each in sample)
        way = (puzzle.number, format_line(line))
        if state == "solved":
            assert verdict(end) is Verdict.WINNABLE, way
            assert verdicts[Verdict.WINNABLE] >= 0.95 * len(sample), way
        else:
            assert state == "failed", way
            assert verdicts[Verdict.UNWINNABLE] >= len(sample) * 2 / 3, way


def test_no_luck_decides_the_first_puzzle():
    check_odds(PUZZLES[0], FRESH_SAMPLE)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
def test_no_luck_decides_any_puzzle(part):
    for puzzle in PUZZLES[part::PARTS]:
        check_odds(puzzle, FRESH_SAMPLE)


@pytest.mark.parametrize("theme", then_slow(Theme.SPACE, Theme.BURIAL, Theme.KNOT, Theme.RESERVE))
def test_the_generator_finds_the_books_first_of_each_theme_again(theme):
    fitting = (each for each in PUZZLES if (each.variant.key, each.theme) == ("scorpion", theme))
    first = min(fitting, key=lambda each: each.seed)
    (found,) = generator.find_puzzles("scorpion", {theme: 1})
    assert (found.seed, found.moves) == (first.seed, first.moves)
    assert found.setting[:3] == (theme, first.trap, first.safe)


@pytest.mark.slow
def test_the_book_goes_from_plain_to_subtle():
    subtleties = [set_puzzle(each.start, [each.theme]).subtlety for each in PUZZLES[20::40]]
    assert subtleties[0] < subtleties[2] < subtleties[4]
