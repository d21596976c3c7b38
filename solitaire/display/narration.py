"""Moves in words."""

import re

from ..rules.cards import DECK, SUIT_NAMES, full_name, king_of, short_name
from ..rules.notation import CARD_CODES, format_move
from ..rules.position import DEAL, RUNS_TO_WIN, Move, Position
from .words import listed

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


def report(before: Position, move: Move, after: Position) -> str:
    """The move, then each run that it finished and each card that it turned up."""
    if move == DEAL:
        columns = listed([str(column + 1) for column in range(len(before.reserve))])
        sentences = [f"Dealt {', '.join(map(full_name, before.reserve))} to columns {columns}."]
    else:
        sentences = [f"Moved {full_name(move.card)} to column {move.column + 1}."]
    for count in range(len(before.runs), len(after.runs)):
        suit = SUIT_NAMES[after.runs[count]]
        sentences.append(f"Run of {suit} complete, {count + 1} of {RUNS_TO_WIN}.")
    for column, hidden in enumerate(after.face_down):
        if hidden < before.face_down[column]:
            turned = before.columns[column][hidden]
            sentences.append(f"Turned up {full_name(turned)} in column {column + 1}.")
    return " ".join(sentences)


def report_undo(position: Position, move: Move) -> str:
    """`position` is the one that the undo led back to."""
    if move == DEAL:
        return "Undone: the reserve is back."
    spot = position.locate(move.card)
    place = f"column {spot[0] + 1}" if spot else "the reserve"
    return f"Undone: {full_name(move.card)} is back in {place}."


def steps(position: Position, line: tuple[Move, ...]) -> str:
    """The line in notation, with the King of each run named after the move that sends it off."""
    words = []
    for move in line:
        finished, position = len(position.runs), position.play(move)
        words.append(format_move(move))
        words += [CARD_CODES[king_of(suit)] for suit in position.runs[finished:]]
    return " ".join(words)
