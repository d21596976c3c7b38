"""What an answer has to tell the player, beside the position."""

from dataclasses import dataclass, field
from typing import Literal

from .rules.cards import Card

Outcome = Literal["done", "refused", "behind"]


@dataclass(frozen=True, slots=True)
class Notice:
    """Plain data, because without JavaScript it waits in the session for the next page."""

    text: str = ""
    spoken: str = ""  # for screen readers, where it differs from the text
    outcome: Outcome = "done"
    hint: str = ""  # a move to outline
    verdict: str = ""
    knot: list[Card] = field(default_factory=list)
    shaken: Card | None = None
    offer: Literal["", "resume", "rewind", "winning-move"] = ""  # a button beside the text
    chooser: list[int] = field(default_factory=list)  # the columns to list the moves to
    steps: str = ""  # the moves of an auto-finish, for the animation
