"""What an answer has to tell the player, beside the position."""

from dataclasses import dataclass, field
from typing import Literal

from ..rules.cards import Card
from ..solver import Theme

Outcome = Literal["done", "refused", "behind"]
Offer = Literal[
    "",
    "resume",  # back to the game in `way_back`
    "rewind",  # "Where did it go wrong?"
    "winning-move",  # "Show a winning move"
    "show-me",  # a winning move, from the last position that has one
    "what-worked",  # the same, after bad luck
    "play-on",  # the review is solved
    "try-again",  # back to that position, or "Show me"
    "play-winning-move",  # plays the move in `hint`, and shows the next
    "ask-solver",  # the warning before the first question: asks it after all
    "ask-rewind",  # the same, for a game from the history
    "new-game",
    "sign-in",
    "keep-marks",
]


@dataclass(frozen=True, slots=True)
class Notice:
    """In the language of one answer, so it is never stored."""

    text: str = ""
    why: str = ""  # an explanation, shown under the cards
    spoken: str = ""  # for screen readers, where it differs from the text
    outcome: Outcome = "done"
    offer: Offer = ""  # a button beside the text
    theme: Theme | None = None  # of a puzzle to offer as well
    way_back: str = ""  # the key of the game that it offers to resume
    names_columns: bool = False  # the text does, so the columns show their numbers
    hint: str = ""  # a move to point out
    shaken: Card | None = None  # the card that was refused
    wanted: Card | None = None  # the face-up card that the refusal speaks of
    verdict: str = ""
    blame: str = ""
    judgement: str = ""
    blamed: str = ""  # the losing move, from this position
    knot: list[Card] = field(default_factory=list)  # the cards that the explanation names
    chooser: list[int] = field(default_factory=list)  # the columns to list the moves to
    typed: dict[str, str] = field(default_factory=dict)  # the sheet's form, to show it again
    is_as_asked: bool = False  # the cards moved just as the request said
    is_review: bool = False  # the solver is to comment on the next move
    is_lesson: bool = False

    @property
    def is_lasting(self) -> bool:
        """Whether it stays until it is dismissed."""
        is_answer = bool(self.offer or self.verdict or self.blame)
        return is_answer or self.is_lesson or self.outcome == "behind"

    @property
    def is_warning(self) -> bool:
        return self.offer in ("ask-solver", "ask-rewind")

    @property
    def is_hopeless(self) -> bool:
        """Whether the solver has answered, and has nothing left to offer in this game."""
        return self.offer == "new-game" or (bool(self.verdict or self.blame) and not self.offer)
