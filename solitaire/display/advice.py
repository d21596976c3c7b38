"""The hint and the solver's answers, in words."""

from dataclasses import replace

from ..game import events
from ..game.game import Game
from ..rules.cards import short_name
from ..rules.notation import format_move
from ..rules.position import DEAL, Move, Position
from ..solver import Blame, Judgement, Knot, Verdict
from .notice import Notice
from .words import counted, knot_sentence

WARNING = Notice(
    text="The solver sees the hidden cards, so asking it marks this game as helped.",
    offer="ask-solver",
)


def hinted(position: Position, move: Move | None) -> Notice:
    if move is None:
        return Notice(text="No move helps from here. Try Undo, or a new game.")
    return _pointing_at(position, move, "Hint")


def guided(game: Game, advice: events.Guided) -> Notice:
    if advice.next is None:
        return Notice(spoken="Finished.")
    notice = _pointing_at(game.position, advice.next, "To win")
    return replace(notice, verdict=Verdict.WINNABLE, offer="play-winning-move")


def assessed(game: Game, advice: events.Assessed) -> Notice:
    verdict, knot = advice.verdict, advice.knot
    if verdict is Verdict.WINNABLE:
        return Notice(text="Yes, you can still win.", verdict=verdict, offer="winning-move")
    if verdict is Verdict.UNKNOWN:
        text = "The solver ran out of time, so this position may or may not be winnable."
        return Notice(text=text, verdict=verdict, offer="rewind" if game.cursor else "")
    lost = f"This {'position' if game.cursor else 'deal'} cannot be won."
    return Notice(
        text=f"{lost} {_knot_in(game.position, knot)}" if knot else lost,
        verdict=verdict,
        knot=list(knot.cards) if knot else [],
        offer="rewind" if game.cursor else "new-game",
    )


def never_winnable(advice: events.NeverWinnable) -> Notice:
    if not advice.is_proved:
        text = "The solver does not know: it found no position that you could win from in time."
        return Notice(text=text, verdict=Verdict.UNKNOWN, blame=Blame.UNKNOWN)
    why = f" As it was dealt, {knot_sentence(advice.knot)}" if advice.knot else ""
    text = f"This deal never could be won, so no move of yours lost it.{why}"
    return Notice(text=text, verdict=Verdict.UNWINNABLE, offer="new-game")


def rewound(game: Game, advice: events.Rewound) -> Notice:
    move, judgement = game.moves[game.cursor], advice.judgement
    step = _instruction(game.position, move)
    if judgement is None:
        why = f"The solver found no win after you chose to {step}, and does not know if that lost."
    else:
        why = f"The losing step was to {step}. {_judged(judgement)}"
    return Notice(
        text=f"Back {counted(advice.undone, 'move')}, to where you can win. {why}",
        verdict=Verdict.WINNABLE,
        blame=judgement.blame if judgement else Blame.UNKNOWN,
        blamed=format_move(move),
        knot=list(judgement.knot.cards) if judgement and judgement.knot else [],
        names_columns=move != DEAL,
        offer="winning-move",
    )


def _judged(judgement: Judgement) -> str:
    ways = "ways that the hidden cards could lie"
    if judgement.blame is Blame.UNKNOWN:
        return "The solver does not know whether you could have seen that."
    if judgement.blame is Blame.HIDDEN:
        return f"You couldn’t tell: it works in {judgement.kept} of {judgement.tried} {ways}."
    if judgement.knot:
        return f"It could be seen, as it ties a knot: {knot_sentence(judgement.knot)}"
    if judgement.tried < 2:
        return "It could be seen: no hidden card would have saved it."
    return f"It could be seen: it lost in all of the {judgement.tried} arrangements tried."


def _pointing_at(position: Position, move: Move, heading: str) -> Notice:
    text = f"{heading}: {_instruction(position, move)}."
    return Notice(text=text, hint=format_move(move), names_columns=move != DEAL)


def _instruction(position: Position, move: Move) -> str:
    """As in "move 2♣ onto 3♣ in column 2"."""
    if move == DEAL:
        return "deal the reserve"
    target = position.columns[move.column]
    place = f"onto {short_name(target[-1])} in" if target else "to empty"
    return f"move {short_name(move.card)} {place} column {move.column + 1}"


def _knot_in(position: Position, knot: Knot) -> str:
    """Says which of its cards are hidden, or the player would look for them in vain."""
    hidden = [short_name(card) for card in knot.cards if position.locate(card) is None]
    return knot_sentence(knot) + (f" Face down: {', '.join(hidden)}." if hidden else "")
