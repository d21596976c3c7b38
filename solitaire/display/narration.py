"""Moves in words."""

import re

from ..rules.cards import DECK, SUIT_NAMES, full_name, short_name
from ..rules.position import DEAL, RUNS_TO_WIN, Move, Position
from .words import listed

# The page's script fills these in too.
REPORTS = {
    "moved": "Moved {card} to column {column}.",
    "dealt": "Dealt {cards} to columns {columns}.",
    "run": f"Run of {{suit}} complete, {{count}} of {RUNS_TO_WIN}.",
    "turned": "Turned up {card} in column {column}.",
    "undealt": "Undone: the reserve is back.",
    "undone": "Undone: {card} is back in column {column}.",
    "reserved": "Undone: {card} is back in the reserve.",
    "restarted": "Back at the first position.",
}

_FULL_NAMES = {short_name(card): full_name(card) for card in DECK}
_SHORT_NAME = re.compile("|".join(_FULL_NAMES))


def aloud(text: str) -> str:
    """With the cards' full names, for screen readers."""
    return _SHORT_NAME.sub(lambda name: _FULL_NAMES[name[0]], text)


def instruction(position: Position, move: Move) -> str:
    """As in "move 2♣ onto 3♣ in column 2"."""
    if move == DEAL:
        return "deal the reserve"
    target = position.columns[move.column]
    place = f"onto {short_name(target[-1])} in" if target else "to empty"
    return f"move {short_name(move.card)} {place} column {move.column + 1}"


def dealt_to(count: int) -> str:
    return listed([str(column + 1) for column in range(count)])


def report(before: Position, move: Move, after: Position) -> str:
    """The move, then each run that it finished and each card that it turned up."""
    if move == DEAL:
        cards = ", ".join(map(full_name, before.reserve))
        sentences = [REPORTS["dealt"].format(cards=cards, columns=dealt_to(len(before.reserve)))]
    else:
        sentences = [REPORTS["moved"].format(card=full_name(move.card), column=move.column + 1)]
    for count in range(len(before.runs), len(after.runs)):
        sentences.append(REPORTS["run"].format(suit=SUIT_NAMES[after.runs[count]], count=count + 1))
    for column, hidden in enumerate(after.face_down):
        if hidden < before.face_down[column]:
            turned = full_name(before.columns[column][hidden])
            sentences.append(REPORTS["turned"].format(card=turned, column=column + 1))
    return " ".join(sentences)


def report_undo(position: Position, move: Move) -> str:
    """`position` is the one that the undo led back to."""
    if move == DEAL:
        return REPORTS["undealt"]
    if spot := position.locate(move.card):
        return REPORTS["undone"].format(card=full_name(move.card), column=spot[0] + 1)
    return REPORTS["reserved"].format(card=full_name(move.card))
