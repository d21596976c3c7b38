"""A search with no pruning at all, built on the rules alone, and positions small enough for it."""

import random
from dataclasses import replace
from heapq import heappop, heappush
from itertools import pairwise

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.position import Position
from tests.cases import REFERENCE_VARIANTS, SHAPES, VERDICTS, random_walk
from tests.effort import then_slow

# The variants that have expected results. The shapes are every variant, and two more.
each_variant = pytest.mark.parametrize(
    "variant", REFERENCE_VARIANTS.values(), ids=REFERENCE_VARIANTS
)
each_shape = pytest.mark.parametrize("variant", SHAPES.values(), ids=SHAPES)
# For the long runs, of which plain `pytest` makes only Scorpion's.
each_variant_slowly = pytest.mark.parametrize(
    "variant", then_slow(*REFERENCE_VARIANTS.values()), ids=REFERENCE_VARIANTS
)
each_shape_slowly = pytest.mark.parametrize("variant", then_slow(*SHAPES.values()), ids=SHAPES)

NO_HURRY = 600
RUNS = [tuple(range(king, king - 13, -1)) for king in (12, 25, 38, 51)]


def winnable_seeds(variant):
    return [seed for seed in range(1, 1001) if VERDICTS[variant.key, seed]["moves"]]


def can_be_won(start, most_positions):
    """True or False, or None if there are too many positions to tell."""
    seen, queue = {start}, [(0, 0, start)]
    while queue and len(seen) <= most_positions:
        position = heappop(queue)[-1]
        if position.is_won:
            return True
        for child in map(position.play, position.legal_moves()):
            if child not in seen:
                seen.add(child)
                heappush(queue, (disorder(child), -len(seen), child))
    return None if queue else False


def disorder(position):
    """Trying tidy positions first finds wins sooner, and skips nothing."""
    breaks = sum(a != b + 1 for cards in position.columns for a, b in pairwise((-1, *cards)))
    return breaks + sum(position.face_down) + 2 * len(position.reserve)


def scrambled(variant, rng):
    """Some suits, cut into a few sequences and heaped at random, over hidden cards or none."""
    suits = rng.sample(range(4), rng.randint(2, 4))
    cards = [card for suit in suits for card in RUNS[suit]]
    loose = rng.sample(cards, rng.choice([0, 3, 3, 4, 5]))
    cards = [card for card in cards if card not in loose]
    held = min(variant.reserve_size, len(loose))
    reserve = tuple(loose.pop() for _ in range(held if loose and rng.random() < 0.6 else 0))
    cuts = sorted(rng.sample(range(1, len(cards)), variant.columns + rng.randint(0, 7)))
    pieces = [tuple(cards[start:stop]) for start, stop in pairwise([0, *cuts, len(cards)])]
    rng.shuffle(pieces)
    columns, face_down = pieces[: variant.columns], [0] * variant.columns
    for piece in pieces[variant.columns :]:
        columns[rng.randrange(variant.columns)] += piece
    for card in loose:
        column = rng.randrange(variant.columns)
        columns[column] = (card, *columns[column])
        face_down[column] += 1
    if not variant.kings_only:
        # Cards on their own hidden parents use up spaces, or nearly all of these would be won.
        for column, pile in enumerate(columns):
            face_down[column] = min(face_down[column] + rng.choice([0, 0, 1, 4]), len(pile) - 1)
    if any(column[-13:] in RUNS for column in columns):
        return scrambled(variant, rng)  # a finished run never stays on the table
    finished = tuple(suit for suit in range(4) if suit not in suits)
    return Position(variant, tuple(columns), tuple(face_down), reserve, finished)


def mid_game(variant, rng):
    """A real game: part of a winning line if the deal has one, then some random moves."""
    seed = rng.randint(1, 1000)
    line = parse_line(VERDICTS.get((variant.key, seed), {}).get("moves", ""))
    start = deal(variant, seed).after(line[: rng.randint(0, len(line))])
    return wandered(start, rng, rng.choice([1, 3, 10, 30]))


def wandered(position, rng, moves):
    return [position, *(later for _, later in random_walk(position, rng, moves))][-1]


def numbered_position(variant, number):
    """A random position that can be named. Odd numbers are random play from a deal."""
    rng = random.Random(number)
    if number % 2:
        return wandered(deal(variant, number), rng, rng.randint(15, 45))
    return some_position(variant, rng)


def unseen_cards(position):
    piles = zip(position.columns, position.face_down, strict=True)
    undealt = position.reserve if position.can_deal else ()
    return [*undealt, *(card for cards, count in piles for card in cards[:count])]


def rearranged(position, order):
    """The position with its unseen cards laid out anew."""
    unseen, piles = list(order), zip(position.columns, position.face_down, strict=True)
    columns = tuple((*(unseen.pop() for _ in range(n)), *cards[n:]) for cards, n in piles)
    return replace(position, columns=columns, reserve=position.open_reserve or tuple(unseen))


def look_alike(position, rng):
    """The position with its unseen cards shuffled."""
    unseen = unseen_cards(position)
    rng.shuffle(unseen)
    return rearranged(position, unseen)


def some_position(variant, rng):
    if rng.random() < 0.3:
        return mid_game(variant, rng)
    return wandered(scrambled(variant, rng), rng, rng.choice([0, 0, 3, 8]))
