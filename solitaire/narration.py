"""Moves in words."""

from .rules.cards import SUIT_NAMES, full_name, king_of, short_name
from .rules.notation import CARD_CODES, format_move
from .rules.position import COLUMNS, DEAL, RUNS_TO_WIN, Move, Position
from .solver import Knot


def instruction(position: Position, move: Move, *, spoken: bool = False) -> str:
    """As in "move 2♣ onto 3♣ in column 2". Screen readers get the cards' full names."""
    if move == DEAL:
        return "deal the reserve"
    name = full_name if spoken else short_name
    target = position.columns[move.column]
    place = f"onto {name(target[-1])} in" if target else "to empty"
    return f"move {name(move.card)} {place} column {move.column + 1}"


def report(before: Position, move: Move, after: Position) -> str:
    """The move, then each card that it turned up and each run that it finished."""
    if move == DEAL:
        sentences = [f"Dealt {', '.join(map(full_name, before.reserve))} to columns 1, 2 and 3."]
    else:
        sentences = [f"Moved {full_name(move.card)} to column {move.column + 1}."]
    for count in range(len(before.runs), len(after.runs)):
        suit = SUIT_NAMES[after.runs[count]]
        sentences.append(f"Run of {suit} complete, {count + 1} of {RUNS_TO_WIN}.")
    for column in range(COLUMNS):
        if after.face_down[column] < before.face_down[column]:
            turned = after.columns[column][after.face_down[column]]
            sentences.append(f"Turned up {full_name(turned)} in column {column + 1}.")
    return " ".join(sentences)


def report_undo(position: Position, move: Move) -> str:
    """`position` is the one that the undo led back to."""
    spot = position.locate(move.card)
    if spot is None:
        return "Undone: the reserve is back."
    return f"Undone: {full_name(move.card)} is back in column {spot[0] + 1}."


def steps(position: Position, line: tuple[Move, ...]) -> str:
    """The line in notation, with the King of each run named after the move that sends it off."""
    words = []
    for move in line:
        finished, position = len(position.runs), position.play(move)
        words.append(format_move(move))
        words += [CARD_CODES[king_of(suit)] for suit in position.runs[finished:]]
    return " ".join(words)


def knot_sentence(position: Position, knot: Knot) -> str:
    """Says which of its cards are hidden, or the player would look for them in vain."""
    hidden = [short_name(card) for card in knot.cards if position.locate(card) is None]
    return f"{knot.sentence} Face down: {', '.join(hidden)}." if hidden else knot.sentence
