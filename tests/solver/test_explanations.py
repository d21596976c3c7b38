"""Each claim is held against the position, by checks that are built on the rules alone."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise, product

import pytest

from solitaire.display.card_names import NAMED_CARDS
from solitaire.display.explanations import SENTENCES, named_in, told
from solitaire.display.judgements import in_tenths, judged
from solitaire.game.puzzles import book
from solitaire.rules.cards import KING, parent_of, rank_of
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line, parse_move
from solitaire.rules.position import DEAL
from solitaire.rules.variants import EASY, MICE, SCORPION, VARIANTS, WASP
from solitaire.solver import (
    Assessment,
    Blame,
    Budget,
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
    solve,
)
from solitaire.solver.board import board_of, step_of
from solitaire.solver.knots import knot_in_sight
from solitaire.solver.risks import tell_apart
from solitaire.solver.ways import helpful_ways, moves_along, way_along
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


def carries(position, card, other):
    return card == other or stretch(position, card, other)  # a reserve card is in no column


def landing(position):
    return [cards[-1:] for cards in position.columns[: len(position.reserve)]]


def is_held_down(position, card, parent, carrier):
    between = pairwise(stretch(position, card, parent))
    movers = [upper for lower, upper in between if lower != parent_of(upper)]
    return parent == parent_of(card) and movers == [carrier]


def is_among(shown, position, move):
    cards = move.card, *position.columns[move.column][-1:]
    return move != DEAL and all(shown.locate(c) or c in shown.open_reserve for c in cards)


def future(position, most=3000, among=None):
    """Every position that play can lead to, or the first so many, perhaps by shown cards alone."""
    seen, queue = {position}, [position]
    for each in queue:
        moves = [move for move in each.legal_moves() if not among or is_among(among, each, move)]
        later = set(map(each.play, moves)) - seen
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
    Fact.MOVES_LANDING: lambda shown, after, _: shown.can_deal and landing(shown) != landing(after),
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
        and carries(after, bearer, parent)
        and not (stretch(shown, card, home) and carries(shown, bearer, parent))
    ),
    Fact.RISKS_DIGGING: lambda _, after, __, card, parent, digger, home: (
        (parent, home) == (parent_of(card), parent_of(digger))
        and can_take(after, home)
        and stretch(after, card, home)
        and stretch(after, digger - 1, parent)
    ),
    Fact.RISKS_SPACE: lambda shown, _, move, card: (
        card == move.card and shown.columns[move.column] == ()
    ),
    Fact.RISKS_STALL: lambda shown, after, move, card: (
        (card, ()) == (move.card, shown.columns[move.column])
        and {each.face_down for each in future(after, among=shown)} == {shown.face_down}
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


def first_taker(shown, better):
    """The position before the way's first move to an empty column, the one after, and the move."""
    for position, move in zip(shown.along(better), better, strict=False):
        if move != DEAL and position.columns[move.column] == ():
            return position, position.play(move), move
    return None


def undealt(shown, better):
    return shown.after([move for move in better if move != DEAL])


def most_spaces(shown, start):
    return max(each.columns.count(()) for each in future(start, among=shown))


# These are about a better way, and take that in place of the position after the move.
COMPARISONS = {
    Fact.RISKS_HASTE: lambda _, better, move: better[0].card != move.card,
    Fact.BETTER_FIRST: lambda _, better, move, card: card == better[0].card != move.card,
    Fact.BETTER_DEALS: lambda _, better, move: better[0] == DEAL != move,
    Fact.BETTER_ELSEWHERE: lambda _, better, move, card: (
        card == better[0].card == move.card and better[0] != move
    ),
    Fact.BETTER_SAVES_SPACE: lambda shown, better, _: all(
        () in each.columns for each in shown.along(better)
    ),
    Fact.BETTER_REGAINS_SPACE: lambda shown, better, move, card: (
        card == first_taker(shown, better)[2].card != move.card
        and most_spaces(shown, undealt(shown, better)) > most_spaces(shown, shown.play(move))
    ),
    Fact.BETTER_TURNS: lambda shown, better, move: (
        CHECKS[Fact.TURNS_CARD](*first_taker(shown, better))
        and shown.play(move).face_down == shown.face_down
    ),
    Fact.BETTER_LETS_ON: lambda shown, better, move, card, parent: (
        CHECKS[Fact.LETS_ON](*first_taker(shown, better), card, parent)
        and not CHECKS[Fact.LETS_ON](shown, shown.play(move), move, card, parent)
    ),
    Fact.BETTER_TAKER: lambda shown, better, move, card: (
        card == first_taker(shown, better)[2].card != move.card
    ),
    Fact.BETTER_TAKER_TURNS: lambda shown, better, move, card: (
        COMPARISONS[Fact.BETTER_TAKER](shown, better, move, card)
        and COMPARISONS[Fact.BETTER_TURNS](shown, better, move)
    ),
    Fact.BETTER_TAKER_LETS_ON: lambda shown, better, move, card, parent, taker: (
        COMPARISONS[Fact.BETTER_TAKER](shown, better, move, taker)
        and COMPARISONS[Fact.BETTER_LETS_ON](shown, better, move, card, parent)
    ),
}


def assert_true(explanation, shown, move=None, better=()):
    after = shown.play(move) if move else shown
    for fact, cards in explanation:
        check, beside = (CHECKS[fact], after) if fact in CHECKS else (COMPARISONS[fact], better)
        assert check(shown, beside, move, *cards), (fact, cards, shown, move, better)
    in_words = {card for name, card in NAMED_CARDS.items() if name in told(explanation)}
    assert in_words == set(named_in(explanation))


def explained(before, move, better=()):
    return explain_move(before, move, knot_in_sight(before, before.play(move)), better)


def test_what_is_said_of_each_puzzles_trap_is_true():
    for puzzle in book().values():
        assert_true(flaw_of(puzzle.start, puzzle.trap).explanation, puzzle.start, puzzle.trap)


def test_every_fact_has_a_sentence_and_a_check():
    assert set(SENTENCES) == {*CHECKS, *COMPARISONS} == set(Fact)


@pytest.mark.parametrize("losses", then_slow(12, 150))
@each_variant_slowly
def test_what_is_said_of_a_losing_move_is_true_and_in_sight(variant, losses):
    rng = random.Random(1)
    for start, moves in islice(lost_games(variant), losses):
        index = last_winnable(list(start.along(moves)), 0, NO_HURRY).index
        before, move = start.after(moves[:index]), moves[index]
        table, win = board_of(before), solve(before, Budget(NO_HURRY)).line
        better = moves_along(table, way_along(table, win, variant))
        explanation = explained(before, move, better)
        assert explanation
        assert_true(explanation, before, move, better)
        assert all(before.locate(c) or c in before.open_reserve for c in named_in(explanation))
        assert explained(look_alike(before, rng), move, better) == explanation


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
    explanation = explain_move(before, move, None, better)
    assert_true(explanation, before, move, better)
    safer = better[0]
    assert any(
        fact in COMPARISONS or not CHECKS[fact](before, before.play(safer), safer, *cards)
        for fact, cards in explanation
    )


@pytest.mark.parametrize("positions", then_slow(120, 2500))
def test_what_tells_any_move_from_any_way_is_true_and_peeks_at_nothing(positions):
    rng, facts = random.Random(4), set()
    for _ in range(positions):
        before = some_position(rng.choice(list(VARIANTS.values())), rng)
        if len(before.legal_moves()) < 2:
            continue
        move, other = rng.sample(before.legal_moves(), 2)
        table = board_of(before)
        way = next(helpful_ways(table, step_of(table, other), before.variant), None)
        better = moves_along(table, way) if way else ()
        explanation = tell_apart(before, move, better)
        assert explanation or not better
        assert_true(explanation, before, move, better)
        assert tell_apart(look_alike(before, rng), move, better) == explanation
        facts.update(claim.fact for claim in explanation)
    assert len(facts) >= 10


@pytest.mark.parametrize(
    ("columns", "line", "words"),
    [
        ("2c 9D, 5S KH, TD KS", "KH-4 KS-4 9D-3", "opens no way.+to let 9♦ go on 10♦"),
        ("2c KH, 3c 9D, TD", "KH-4 9D-3", "on K♥. A safer way leaves that column empty"),
        ("2c TD, 3c 9D, 8D KS JD", "TD-3 9D-1", "9♦ has to go on 10♦.+ bury 8♦"),
        ("4C 3C 6C, 2d 2C 7C, 3d 5C", "4C-3 5C-1", "6♣ can leave for 7♣.+ 2♣ under 3♣"),
        ("2c TD, 3c 5S, JD, 6S", "TD-3 5S-4", "too soon. A safer way begins with 5♠"),
    ],
)
def test_a_risk_names_what_the_better_way_does(columns, line, words):
    before = board(*[*columns.split(", "), ""][:4], "AH", "AC", "AS")
    move, *better = parse_line(line)
    assert re.search(words, told(tell_apart(before, move, better)))


MISTAKE = Assessment(Blame.SEEN, Judgement.MISTAKE)


@pytest.mark.parametrize("found", [MISTAKE, Assessment()], ids=["mistake", "unknown"])
@pytest.mark.parametrize("explanation", [(), (Claim(Fact.NOTHING_TURNS),)], ids=len)
def test_without_a_knot_to_show_nobody_is_told_that_they_could_have_seen_it(found, explanation):
    assert "seen" not in judged(found, explanation, is_all_visible=False)


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (Assessment(Blame.HIDDEN, Judgement.RISK, 0.42, (), 0.92), r"4 times in 10\. .+ 9 times"),
        (Assessment(Blame.HIDDEN, Judgement.RISK, 0.01, (), 1), "hardly ever.+nearly always"),
        (Assessment(Blame.HIDDEN, Judgement.LUCK, 1), "soundly.+nearly always.+hidden cards"),
        (Assessment(Blame.HIDDEN, Judgement.LUCK, 0.1), "about 1 time in 10.+not much safer"),
        (Assessment(Blame.HIDDEN, Judgement.LUCK, 0.58, (), 0.62), "no safer: .+ 6 times"),
        (Assessment(Blame.HIDDEN, Judgement.LUCK, 0.58, (), 0.7), "a little safer: .+ 7"),
        (Assessment(Blame.HIDDEN, Judgement.LUCK, 0.8, (), 0.97), "little safer: .+ nearly always"),
        (Assessment(Blame.HIDDEN), "could not tell whether there was a safer"),
        (MISTAKE, "almost surely loses"),
        (replace(MISTAKE, is_exhaustive=True), "played loses however the hidden cards lie"),
    ],
)
def test_a_sample_is_never_given_as_the_whole(found, words):
    assert re.search(words, judged(found, (), is_all_visible=False))


def test_the_same_two_figures_are_never_both_a_risk_and_bad_luck():
    gaps = {Judgement.RISK: set(), Judgement.LUCK: set()}
    for own, other in product(range(65), repeat=2):
        judgement = Judgement.RISK if other - own >= 16 else Judgement.LUCK
        told_own, told_other = in_tenths(
            Assessment(Blame.HIDDEN, judgement, own / 64, (), other / 64)
        )
        assert abs(told_own / 10 - own / 64) <= 0.1 + 1e-9
        assert abs(told_other / 10 - other / 64) <= 0.05 + 1e-9
        gaps[judgement].add(told_other - told_own)
    assert max(gaps[Judgement.LUCK]) < min(gaps[Judgement.RISK])


@pytest.mark.parametrize(
    ("columns", "better", "words"),
    [
        (("2c TC 9D JC", "5S KH", "7S"), "JC-4", "given to J♣, to let 10♣ go on J♣"),
        (("2c 9D", "5S KH", "3c 7S"), "9D-4", "given to 9♦, to turn up a card"),
    ],
)
def test_the_better_card_is_named_if_others_would_seem_to_do_as_well(columns, better, words):
    before = board(*columns, "", "AH", "AS", "AD", variant=WASP)
    assert words in told(tell_apart(before, parse_move("KH-4"), [parse_move(better)]))
