"""A batch: the actions of one request, and how a request that is sent again is recognised."""

import hashlib
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from . import actions
from .actions import Action, Effect
from .clock import Span
from .events import Event, Obstacle, Refused
from .game import Game

_CONTROLS: dict[str, Action] = {
    "deal": actions.deal_reserve,
    "undo": actions.undo,
    "redo": actions.redo,
    "restart": actions.restart,
}


class Step(NamedTuple):
    """One action of a batch."""

    word: str  # such as "2C-2" or "undo". Steps with the same word are the same action.
    action: Action
    clock: int | None = None  # the page's clock when it was made, if that is known

    @classmethod
    def parse(cls, word: str) -> "Step":
        """Reads a move or a control. Any other word gives a step that is refused."""
        card, _, to = word.partition("-")
        if control := _CONTROLS.get(word.lower()):
            return cls(word, control)
        if len(card) > len("10C"):
            return cls.report(word, Refused(Obstacle.NOT_AN_ACTION, typed=word))
        return cls.move(card, to)

    @classmethod
    def parse_all(cls, words: str) -> list["Step"]:
        return [cls.parse(word) for word in words.replace(",", " ").split()]

    @classmethod
    def move(cls, card: str, to: str) -> "Step":
        return cls(f"{card}-{to}" if to else card, partial(actions.move, card=card, to=to))

    @classmethod
    def report(cls, word: str, event: Event) -> "Step":
        """Makes a step that changes nothing, and gives the event."""
        return cls(word, partial(actions.report, event=event))


@dataclass(frozen=True, slots=True)
class Batch:
    """The actions of one request, and the board and times that they were made at.

    docs/interface.md describes the request's fields.
    """

    steps: tuple[Step, ...]
    now: int
    state: str = ""  # of the board that it was made on. With none, it is for the table's game.
    ticket: str = ""
    intent: str = ""  # the sender's own id for it
    clock: int | None = None  # the page's clock now
    waited: int = 0  # milliseconds since the first action was made
    idle: int = 0  # and since the last
    left: str = ""  # the game that an offline New game left for this one
    deals: str = ""  # the page's kind of deal, to remember with `left` or `is_resumed`
    is_resumed: bool = False  # the player went back to this game with no answer from the server
    ends_tips: bool = False
    is_aside: bool = False  # it must not change which game is on the table

    def is_behind(self, game: Game) -> bool:
        """Whether the game has moved on from the board that this batch was made on."""
        return self.state not in ("", game.state)

    def apply_step(self, index: int, game: Game) -> Effect:
        """Applies one step. A step that is refused leaves the game as it was."""
        if game.is_won:
            return game, Refused(Obstacle.WON)
        step = self.steps[index]
        # If only the last step has a clock reading, that reading covers the earlier ones too.
        is_timed = step.clock is not None or self.steps[-1].clock is None
        timed = game.timed(self.now, step.clock) if is_timed else game
        changed, event = step.action(timed, self.now)
        return game if isinstance(event, Refused) else changed, event

    def wins(self, game: Game) -> bool:
        """Whether the steps, as far as they are legal, would win that game."""
        for index in range(len(self.steps)):
            game, event = self.apply_step(index, game)
            if isinstance(event, Refused):
                break
        return game.is_won

    def when_made(self, game: Game) -> Span:
        """Gives the times of the first and last action, neither of them before the deal."""
        earliest = min(game.clock.dealt_at, self.now)
        return Span(max(self.now - self.waited, earliest), max(self.now - self.idle, earliest))

    @property
    def expected_state(self) -> str:
        """The state that its page has played ahead to: each action adds one to the revision."""
        key, _, revision = self.state.partition(".")
        is_number = revision.isdecimal() and len(revision) < 16
        return f"{key}.{int(revision) + len(self.steps)}" if is_number else ""

    def intent_after(self, count: int) -> str:
        """Gives the `intent` for a game to keep once it has had that many of the steps."""
        return ":".join([str(count), *self._digests(count)])

    def steps_already_in(self, game: Game) -> int:
        """Counts the steps that the game has had. This is the one check for a repeat.

        The same batch may have come before, or a shorter one may have, and only the answer was
        lost.
        """
        count, *digests = game.intent.split(":")
        if not count.isdecimal() or int(count) > len(self.steps):
            return 0
        return 0 if set(digests).isdisjoint(self._digests(int(count))) else int(count)

    def _digests(self, count: int) -> list[str]:
        """Hashes the first steps with the state and with the intent. Either marks a repeat."""
        words = " ".join(step.word for step in self.steps[:count]).upper()
        return [
            hashlib.sha256(f"{name} {words}".encode()).hexdigest()[:16]
            for name in (self.state, self.intent)
            if name
        ]
