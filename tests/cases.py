"""Expected results, computed by a separate implementation of the rules."""

import csv
import json
from pathlib import Path

from solitaire.rules.cards import RANK_NAMES, RUN_LENGTH, SUIT_NAMES, rank_of, suit_of
from solitaire.rules.deals import deal
from solitaire.rules.notation import CARD_CODES, parse_card, parse_line
from solitaire.rules.position import Position
from solitaire.rules.variants import SCORPION, VARIANTS, Reserve, Variant

DATA = Path(__file__).parent / "data"


def _rows(name):
    return list(csv.DictReader((DATA / name).read_text().splitlines()))


POSITIONS = {case["name"]: case for case in json.loads((DATA / "positions.json").read_text())}
MOVE_COUNTS = _rows("move-counts.csv")
TURNING_POINTS = _rows("turning-points.csv")
ODDS = _rows("odds.csv")
VERDICTS = {(row["variant"], int(row["seed"])): row for row in _rows("verdicts.csv")}
REFERENCE_VARIANTS = {key: VARIANTS[key] for key, _ in VERDICTS}  # a new variant need have no rows

# Shapes that the product does not offer, to show that nothing relies on the five that it does.
EIGHT = Variant("eight", "Eight", "Eight", (2, 2, 2, 2, 0, 0, 0, 0), True)
OPEN_WASP = Variant("open", "Open Wasp", "Open Wasp", (3, 3, 3, 3, 0, 0, 0), False, Reserve.OPEN)
SHAPES = {**VARIANTS, EIGHT.key: EIGHT, OPEN_WASP.key: OPEN_WASP}

# A lost game of Scorpion 763041, and the index of the move that ties its knot.
_KNOTTED = """JC-7 6H-6 AS-7 8C-1 TH-7 TS-2 2S-4 5C-3 6C-6 AH-5 TD-2 TC-2 5H-5 QC-6 3C-4 QS-3 9D-2
JS-3 7C-1 9H-1 8H-1 6S-2 2C-4 2H-6 3H-2 KD-6 8S-5 KS-7 AC-4 deal 5D-5 4D-5 8D-7 KH-3 QH-3"""
KNOTTED = _KNOTTED.split()
TURNING = 24


def full_name(card):
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def winning_line(variant, seed):
    return VERDICTS[variant, seed]["moves"].split()


def position_of(name):
    case = POSITIONS[name]
    return deal(VARIANTS[case["variant"]], case["seed"]).after(parse_line(case["moves"]))


def drawn(position):
    """Each column as text, face-down cards in lower case."""
    return [
        " ".join(
            CARD_CODES[card].lower() if row < hidden else CARD_CODES[card]
            for row, card in enumerate(cards)
        )
        for cards, hidden in zip(position.columns, position.face_down, strict=True)
    ]


def board(*columns, reserve="", variant=SCORPION):
    """The position that `drawn` would give these columns for. Absent suits count as finished."""
    codes = [column.split() for column in (*columns, *[""] * (variant.columns - len(columns)))]
    cards = tuple(tuple(map(parse_card, column)) for column in codes)
    held = tuple(map(parse_card, reserve.split()))
    present = {card // RUN_LENGTH for column in (*cards, held) for card in column}
    face_down = tuple(sum(code.islower() for code in column) for column in codes)
    return Position(variant, cards, face_down, held, tuple(sorted({0, 1, 2, 3} - present)))


def random_walk(position, rng, length):
    """Up to `length` random legal moves, each with the position that it leads to."""
    for _ in range(length):
        moves = position.legal_moves()
        if not moves:
            return
        move = rng.choice(moves)
        position = position.play(move)
        yield move, position
