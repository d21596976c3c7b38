"""Each claim is held against the position, by checks that are built on the rules alone."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise

import pytest

from solitaire.display.card_names import NAMED_CARDS
from solitaire.display.explanations import SENTENCES, named_in, told
from solitaire.display.judgements import judged
from solitaire.game.puzzles import book
from solitaire.rules.cards import KING, parent_of, rank_of
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line, parse_move
from solitaire.rules.position import DEAL
from solitaire.rules.variants import EASY, MICE, SCORPION, VARIANTS, WASP
from solitaire.solver import (
    Assessment,
    Blame,
    Claim,
    Fact,
    Judgement,
    explain_knot,
    explain_move,
    find_knot,
    flaw_of,
    judge,
    last_winnable,
    purpose_of,
    reason_for,
)
from solitaire.solver.knots import knot_in_sight
from tests.cases import ODDS, board
from tests.effort import then_slow
from tests.solver.reference import (
    NO_HURRY,
    each_variant_slowly,
    look_alike,
    some_position,
    wandered,
)
from tests.support.simulated_players import lost_games


def lies_on(position, upper, lower):
    return any((lower, upper) in pairwise(cards) for cards in position.columns)


def stretch(position, lower, upper):
    """The cards of a column from one to the other, if they lie in that order."""
    for cards in position.columns:
        if lower in cards and upper in cards:
            return cards[cards.index(lower) : cards.index(upper) + 1]
    return ()


def landing(position):
    return [cards[-1:] for cards in position.columns[: len(position.reserve)]]


def is_held_down(position, card, parent, carrier):
    between = pairwise(stretch(position, card, parent))
    movers = [upper for lower, upper in between if lower != parent_of(upper)]
    return parent == parent_of(card) and movers == [carrier]


def future(position, most=3000):
    """Every position that play can lead to, or the first so many."""
    seen, queue = {position}, [position]
    for each in queue:
        later = set(map(each.play, each.legal_moves())) - seen
        seen |= later
        queue += later if len(seen) < most else ()
    return seen


def never_move(position, cards):
    return all(set(cards).isdisjoint(each.destinations()) for each in future(position, 300))


def never_placed(after, card, parent):
    return parent == parent_of(card) and not any(lies_on(p, card, parent) for p in future(after))


def can_take(position, parent):
    places = position.destinations().get(parent - 1, ())
    return any(position.columns[place][-1:] == (parent,) for place in places)


# Each takes the position shown, the one after the move, the move, and the claim's cards.
CHECKS = {
    Fact.FINISHES_RUN: lambda shown, after, _: len(after.runs) > len(shown.runs),
    Fact.TURNS_CARD: lambda shown, after, _: sum(after.face_down) < sum(shown.face_down),
    Fact.EMPTIES_COLUMN: lambda shown, after, _: after.columns.count(()) > shown.columns.count(()),
    Fact.FREES: lambda shown, after, move, card: (
        lies_on(shown, move.card, card) and shown.locate(card) and can_take(after, card)
    ),
    Fact.LETS_ON: lambda shown, after, _, card, parent: (
        parent == parent_of(card) and can_take(after, parent) and not can_take(shown, parent)
    ),
    Fact.LEAVES_RESERVE: lambda shown, _, move: move.card in shown.open_reserve,
    Fact.SEATS_KING: lambda _, after, move: (
        rank_of(move.card) == KING and after.columns[move.column][0] == move.card
    ),
    Fact.BUILDS_SUIT: lambda _, after, move: lies_on(after, move.card, parent_of(move.card)),
    Fact.UNCOVERS: lambda shown, _, move, card: (
        lies_on(shown, move.card, card) and shown.locate(card)
    ),
    Fact.DEALS: lambda _, __, move: move == DEAL,
    Fact.COVERED: lambda shown, _, __, card, parent, lid: (
        parent == parent_of(card) and lid != card and lies_on(shown, lid, parent)
    ),
    Fact.ON_HIDDEN_PARENT: lambda shown, _, __, card, parent: (
        parent == parent_of(card) and lies_on(shown, card, parent) and not shown.locate(parent)
    ),
    Fact.UNDER_PARENT: lambda shown, after, _, *cards: (
        is_held_down(shown, *cards) and is_held_down(after, *cards)
    ),
    Fact.FACE_DOWN: lambda shown, _, __, *cards: not any(map(shown.locate, cards)),
    Fact.DEADLOCK: lambda shown, _, __, *cards: never_move(shown, cards),
    Fact.WOULD_BE_UNDER_PARENT: lambda shown, after, _, *cards: (
        is_held_down(after, *cards) and not is_held_down(shown, *cards)
    ),
    Fact.WOULD_DEADLOCK: lambda _, after, __, *cards: never_move(after, cards),
    Fact.BURIES: lambda shown, after, _, *cards: (
        stretch(after, *cards) and not stretch(shown, *cards) and never_placed(after, *cards)
    ),
    Fact.FILLS_LAST_SPACE: lambda shown, after, _: (
        shown.columns.count(()) == 1 and all(() not in each.columns for each in future(after))
    ),
    Fact.NOTHING_TURNS: lambda shown, after, _: (
        any(shown.face_down) and {each.face_down for each in future(after)} == {shown.face_down}
    ),
    Fact.TAKES_LAST_SPACE: lambda shown, after, move, card: (
        card == move.card and shown.columns[move.column] == () and all(after.columns)
    ),
    Fact.ONLY_MOVES: lambda shown, after, _, *cards: (
        {move.card for each in future(after) for move in each.legal_moves()} == set(cards)
        and not any(each.shows_more_than(shown) for each in future(after))
    ),
    Fact.NO_MOVES: lambda _, after, __: after.is_stuck,
    Fact.NEVER_PLACED: lambda _, after, __, *cards: never_placed(after, *cards),
    Fact.RISKS_BURIAL: lambda shown, after, _, *cards: (
        cards[1] == parent_of(cards[0]) and stretch(after, *cards) and not stretch(shown, *cards)
    ),
    Fact.RISKS_LATER_BURIAL: lambda shown, after, _, card, parent, bearer, home: (
        (parent, home) == (parent_of(card), parent_of(bearer))
        and stretch(after, card, home)
        and stretch(after, bearer, parent)
        and not stretch(shown, bearer, parent)
    ),
    Fact.RISKS_SPACE: lambda shown, _, move, card: (
        card == move.card and shown.columns[move.column] == ()
    ),
    Fact.RISKS_LANDING: lambda shown, after, _: shown.can_deal and landing(shown) != landing(after),
    Fact.RISKS_LOAD: lambda shown, _, move, card: (
        card in shown.face_up(move.column)
        and rank_of(card) != KING
        and not (lies_on(shown, card, card + 1) and shown.locate(card + 1))
    ),
    Fact.DEAL_COVERS: lambda shown, _, move, *cards: (
        move == DEAL and landing(shown) == [(card,) for card in cards]
    ),
    Fact.DEAL_BLOCKS: lambda shown, _, move, card, parent: (
        (move, parent) == (DEAL, parent_of(card))
        and (parent,) in landing(shown)
        and can_take(shown, parent)
    ),
    Fact.DEAL_FILLS_SPACE: lambda shown, _, move: move == DEAL and () in landing(shown),
}


# These compare the move with a better way, and take that in place of the position after it.
COMPARISONS = {
    Fact.RISKS_HASTE: lambda _, better, move: move.card in [card for card, _ in better[1:]],
    Fact.RISKS_TAKER: lambda shown, better, move, card: (
        card == move.card
        and shown.columns[move.column] == ()
        and any(
            each.card not in (card, DEAL.card) and position.columns[each.column] == ()
            for position, each in zip(shown.along(better), better, strict=False)
        )
    ),
}


def assert_true(explanation, shown, move=None):
    after = shown.play(move) if move else shown
    for claim in explanation:
        assert CHECKS[claim.fact](shown, after, move, *claim.cards), (claim, shown, move)
    in_words = {card for name, card in NAMED_CARDS.items() if name in told(explanation)}
    assert in_words == set(named_in(explanation))


def explained(before, move):
    return explain_move(before, move, knot_in_sight(before, before.play(move)))


def test_what_is_said_of_each_puzzles_trap_is_true():
    for puzzle in book().values():
        assert_true(flaw_of(puzzle.start, puzzle.trap).explanation, puzzle.start, puzzle.trap)


def test_every_fact_has_a_sentence_and_a_check():
    assert set(SENTENCES) == {*CHECKS, *COMPARISONS} == set(Fact)


@pytest.mark.parametrize("losses", then_slow(12, 150))
@each_variant_slowly
def test_what_is_said_of_a_losing_move_is_true_and_in_sight(variant, losses):
    rng, count = random.Random(1), 0
    for start, moves in islice(lost_games(variant), losses):
        index = last_winnable(list(start.along(moves)), 0, NO_HURRY).index
        before, move = start.after(moves[:index]), moves[index]
        explanation = explained(before, move)
        assert_true(explanation, before, move)
        assert all(before.locate(c) or c in before.open_reserve for c in named_in(explanation))
        assert explained(look_alike(before, rng), move) == explanation
        count += bool(explanation)
    assert count >= losses * 0.8


@pytest.mark.parametrize("positions", then_slow(150, 2500))
def test_what_is_said_of_any_move_is_true_and_peeks_at_nothing(positions):
    rng, facts = random.Random(2), Counter()
    for _ in range(positions):
        before = some_position(rng.choice(list(VARIANTS.values())), rng)
        twin = look_alike(before, rng)
        for move in rng.sample(before.legal_moves(), min(3, len(before.legal_moves()))):
            reason = reason_for(before, move)
            assert reason_for(twin, move) == reason
            explanation = (*explained(before, move), reason)
            assert_true(explanation, before, move)
            facts.update(claim.fact for claim in explanation)
    assert len(facts) >= 15


@pytest.mark.parametrize(
    "variant", then_slow(SCORPION, EASY, MICE), ids=lambda variant: variant.key
)
def test_the_knot_of_a_deal_is_told_truly_of_any_later_position(variant):
    rng = random.Random(3)
    knotted = [start for seed in range(60) if find_knot(start := deal(variant, seed))]
    assert len(knotted) > 10
    for start in knotted:
        later = wandered(start, rng, rng.choice([0, 5, 40]))
        assert_true(explain_knot(later, find_knot(start)), later)
        assert_true(explain_knot(later, find_knot(later)), later)


@pytest.mark.parametrize(
    ("columns", "move", "words"),
    [
        (("5H 9S", "4H", "TS"), "9S-3", "It frees 5♥."),
        (("9S", "TS"), "9S-2", "It empties a column."),
        (("5h 9S", "TS"), "9S-2", "It turns a card."),
        (("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "5h AS"), "AS-1", "It finishes a run."),
        (("4H AC 9S 5H", "TS"), "9S-2", "It lets 4♥ go on 5♥."),
    ],
)
def test_a_hint_gives_its_best_reason(columns, move, words):
    assert told([purpose_of(board(*columns, variant=WASP), parse_move(move))]) == words
    assert purpose_of(deal(SCORPION, 4), DEAL) is None


def test_a_parent_is_not_said_to_wait_for_itself():
    words = told(explained(deal(MICE, 600274), parse_move("7H-5")))
    assert words.startswith("8♥ needs 9♥, but 9♥ would sit on top of it. 9♥ needs 10♥")


@pytest.mark.parametrize(
    "row",
    then_slow(*(row for row in ODDS[8:] if row["judgement"] == "risk")),
    ids=lambda row: row["seed"],
)
def test_the_reason_for_a_risk_is_not_true_of_the_safer_move(row):
    *earlier, move = parse_line(row["moves"])
    before = deal(VARIANTS[row["variant"]], int(row["seed"])).after(earlier)
    better = judge(before, move, NO_HURRY).better
    ((fact, cards),) = explain_move(before, move, None, better)
    if fact in COMPARISONS:
        assert COMPARISONS[fact](before, better, move, *cards)
    else:
        assert CHECKS[fact](before, before.play(move), move, *cards)
        assert better[0] == DEAL or not CHECKS[fact](
            before, before.play(better[0]), better[0], *cards
        )


MISTAKE = Assessment(Blame.SEEN, Judgement.MISTAKE)


@pytest.mark.parametrize("found", [MISTAKE, Assessment()], ids=["mistake", "unknown"])
@pytest.mark.parametrize("explanation", [(), (Claim(Fact.FILLS_LAST_SPACE),)], ids=len)
def test_without_a_knot_to_show_nobody_is_told_that_they_could_have_seen_it(found, explanation):
    assert "seen" not in judged(found, explanation, is_all_visible=False)


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (Assessment(Blame.HIDDEN, Judgement.RISK, 0.42, (), 0.92), r"4 times in 10\. .+ 9 times"),
        (Assessment(Blame.HIDDEN, Judgement.RISK, 0.01, (), 1), "hardly ever.+nearly always"),
        (Assessment(Blame.HIDDEN, Judgement.LUCK, 1), "soundly.+nearly always.+hidden cards"),
        (Assessment(Blame.HIDDEN, Judgement.LUCK, 0.1), "about 1 time in 10"),
        (Assessment(Blame.HIDDEN), "could not tell whether there was a safer"),
        (MISTAKE, "tried a sample"),
        (replace(MISTAKE, is_exhaustive=True), "however the face-down cards lie"),
    ],
)
def test_a_sample_is_never_given_as_the_whole(found, words):
    assert re.search(words, judged(found, (), is_all_visible=False))
