"""One sitting at one deal: its moves, the undo cursor and the clock."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from .clock import Clock
from .rules.deals import deal
from .rules.position import Move, Position
from .rules.variants import Variant

MAX_MOVES = 10_000


class RefusalError(Exception):
    """What was asked cannot be done now. The message is for the player."""


class Origin(StrEnum):
    """How a deal came to the table."""

    WINNABLE = "winnable"
    RANDOM = "random"
    CHOSEN = "chosen"


class Score(NamedTuple):
    moves: int
    seconds: int


def _unguessable() -> str:
    return secrets.token_hex(12)


@dataclass(frozen=True, slots=True)
class Game:
    variant: Variant
    seed: int
    origin: Origin
    position: Position  # always the deal after moves[:cursor]
    moves: tuple[Move, ...] = ()  # those past the cursor are the redo line
    cursor: int = 0
    revision: int = 0  # rises with each change that another tab or device must notice
    clock: Clock = field(default_factory=Clock)
    proof: tuple[Move, ...] = ()  # a winning line from the deal, where one is known
    helped: bool = False
    day: date | None = None  # for a daily deal
    rival: Score | None = None  # the result of the friend who sent the link
    key: str = field(default_factory=_unguessable)
    replay_key: str = field(default_factory=_unguessable)

    @classmethod
    def dealt(cls, variant: Variant, seed: int, origin: Origin = Origin.CHOSEN) -> "Game":
        return cls(variant, seed, origin, deal(variant, seed))

    @property
    def opening(self) -> Position:
        return deal(self.variant, self.seed)

    @property
    def played(self) -> tuple[Move, ...]:
        return self.moves[: self.cursor]

    @property
    def is_started(self) -> bool:
        return bool(self.moves)

    @property
    def is_won(self) -> bool:
        return self.position.is_won

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0 and not self.is_won

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    @property
    def score(self) -> Score:
        return Score(self.cursor, self.clock.total // 1000)

    def play(self, move: Move, now: int) -> "Game":
        self.require_unfinished()
        if self.cursor >= MAX_MOVES:
            raise RefusalError(
                f"This game has reached the limit of {MAX_MOVES:,} moves. Undo or restart to go on."
            )
        return self._stepped((*self.played, move), now)

    def redo(self, now: int) -> "Game":
        if not self.can_redo:
            raise RefusalError("There is nothing to redo.")
        return self._stepped(self.moves, now)

    def undo(self) -> "Game":
        if self.cursor == 0:
            raise RefusalError("There is nothing to undo.")
        return self.back_to(self.cursor - 1)

    def restart(self) -> "Game":
        return replace(self.back_to(0), clock=self.clock.reset())

    def back_to(self, cursor: int) -> "Game":
        self.require_unfinished()
        position = self.opening.after(self.moves[:cursor])
        return replace(self, position=position, cursor=cursor, revision=self.revision + 1)

    def timed(self, now: int, shown: int | None) -> "Game":
        return replace(self, clock=self.clock.advanced(now, shown))

    def with_help(self, proof: tuple[Move, ...]) -> "Game":
        """The game after the solver has looked at its hidden cards."""
        if self.helped and proof == self.proof:
            return self
        return replace(self, helped=True, proof=proof, revision=self.revision + 1)

    def require_unfinished(self) -> None:
        if self.is_won:
            raise RefusalError("This game is won, and a win is final.")

    def _stepped(self, moves: tuple[Move, ...], now: int) -> "Game":
        position = self.position.play(moves[self.cursor])
        return replace(
            self,
            position=position,
            moves=moves,
            cursor=self.cursor + 1,
            revision=self.revision + 1,
            clock=self.clock.stopped() if position.is_won else self.clock.started(now),
        )
