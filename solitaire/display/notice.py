"""What an answer has to tell the player, beside the position."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

from ..game.game import Game
from ..rules.cards import Card

Outcome = Literal["done", "refused", "behind"]
Offer = Literal[
    "",
    "resume",  # back to the first game set aside
    "rewind",  # "Where did it go wrong?"
    "winning-move",  # "Show a winning move"
    "show-me",  # a winning move, from the last position that has one
    "try-again",  # back to that position, or "Show me"
    "play-winning-move",  # plays the move in `hint`, and shows the next
    "ask-solver",  # the warning before the first question: asks it after all
    "ask-rewind",  # the same, for a game from the history
    "new-game",
    "sign-in",
]

_WORDS = ["text", "spoken", "outcome", "offer"]


@dataclass(frozen=True, slots=True)
class Notice:
    """Plain data, because without JavaScript it waits in the session for the next page."""

    text: str = ""
    why: str = ""  # an explanation, shown under the cards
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
    knot: list[Card] = field(default_factory=list)  # the cards that the explanation names
    chooser: list[int] = field(default_factory=list)  # the columns to list the moves to
    typed: dict[str, str] = field(default_factory=dict)  # the sheet's form, to show it again
    is_as_asked: bool = False  # the cards moved just as the request said
    is_review: bool = False  # the solver is to comment on the next move
    is_lesson: bool = False

    @property
    def is_lasting(self) -> bool:
        """It stays until it is dismissed."""
        is_answer = bool(self.offer or self.verdict or self.blame)
        return is_answer or self.is_lesson or self.outcome == "behind"

    @property
    def is_warning(self) -> bool:
        return self.offer in ("ask-solver", "ask-rewind")

    @property
    def is_hopeless(self) -> bool:
        """The solver has answered, and has nothing left to offer in this game."""
        return self.offer == "new-game" or (bool(self.verdict or self.blame) and not self.offer)

    def stored_for(self, game: Game) -> dict[str, Any]:
        return asdict(self) | {"state": game.state}

    @classmethod
    def restored(cls, stored: Any, game: Game) -> "Notice | None":
        """Its cards and moves hold only on the board that it was stored for.

        One that names no board, as from signing in or an earlier release, keeps its words alone.
        """
        if not isinstance(stored, dict) or stored.get("state") not in (None, game.state):
            return None
        known = [field.name for field in fields(cls)] if "state" in stored else _WORDS
        return cls(**{name: stored[name] for name in known if name in stored})
