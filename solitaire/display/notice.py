"""What an answer has to tell the player, beside the position."""

from dataclasses import dataclass, field
from typing import Literal

from ..rules.cards import Card

Outcome = Literal["done", "refused", "behind"]
Offer = Literal[
    "",
    "resume",  # back to the first game set aside
    "rewind",  # "Where did it go wrong?"
    "winning-move",  # "Show a winning move"
    "play-winning-move",  # plays the move in `hint`, and shows the next
    "ask-solver",  # the warning before the first question: asks it after all
    "new-game",
    "sign-in",
]


@dataclass(frozen=True, slots=True)
class Notice:
    """Plain data, because without JavaScript it waits in the session for the next page."""

    text: str = ""
    spoken: str = ""  # for screen readers, where it differs from the text
    outcome: Outcome = "done"
    offer: Offer = ""  # a button beside the text
    names_columns: bool = False  # the text does, so the columns show their numbers
    hint: str = ""  # a move to point out
    shaken: Card | None = None  # the card that was refused
    wanted: Card | None = None  # the face-up card that the refusal speaks of
    verdict: str = ""
    blame: str = ""
    blamed: str = ""  # the losing move, from this position
    knot: list[Card] = field(default_factory=list)
    chooser: list[int] = field(default_factory=list)  # the columns to list the moves to
