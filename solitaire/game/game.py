"""One sitting at one deal: its moves, the undo cursor and the clock."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from ..rules.deals import deal
from ..rules.position import Move, Position
from ..rules.variants import Variant
from ..solver import Level, finishing_line
from .clock import Clock
from .told import Told

MAX_MOVES = 10_000

Line = tuple[Move, ...]


class Origin(StrEnum):
    """How a deal came to the table."""

    WINNABLE = auto()
    RANDOM = auto()
    CHOSEN = auto()


class WinKind(StrEnum):
    CLEAN = auto()
    WITH_UNDO = auto()  # or Restart or Hint
    HELPED = auto()  # by the solver

    @classmethod
    def of(cls, *, helped: bool, clean: bool) -> "WinKind":
        return cls.HELPED if helped else cls.CLEAN if clean else cls.WITH_UNDO


class Score(NamedTuple):
    moves: int
    seconds: int


class Rival(NamedTuple):
    """The win of the friend who sent the link."""

    moves: int
    seconds: int
    helped: bool = False
    replay_key: str = ""  # format 1 kept none


def _unguessable() -> str:
    return secrets.token_hex(12)


@dataclass(frozen=True, slots=True)
class Game:
    variant: Variant
    seed: int
    origin: Origin
    # The positions that have been worked out, up to the one at the cursor.
    recent: tuple[Position, ...] = field(compare=False)
    moves: Line = ()  # those past the cursor are the redo line
    cursor: int = 0
    clock: Clock = field(default_factory=Clock)
    proof: Line = ()  # a winning line from the deal, where one is known
    level: Level | None = None
    helped: bool = False  # the solver has shown the player something about this deal
    clean: bool = True  # no Undo, Restart or Hint so far
    ran_out: bool = False  # of moves, at some time. It then counts as lost until it is won.
    told: Told = field(default_factory=Told)
    day: date | None = None  # for a daily deal
    rival: Rival | None = None
    key: str = field(default_factory=_unguessable)
    replay_key: str = field(default_factory=_unguessable)
    revision: int = 0  # rises each time that the game is stored, so the newer of two copies wins
    board_revision: int = 0  # rises when cards move, which puts other tabs' boards out of date
    intent: str = ""  # marks the batch that last did that, so that a repeat of it is known

    @classmethod
    def dealt(cls, variant: Variant, seed: int, now: int, origin: Origin = Origin.CHOSEN) -> "Game":
        return cls(variant, seed, origin, (deal(variant, seed),), clock=Clock(dealt_at=now))

    @property
    def position(self) -> Position:
        return self.recent[-1]

    @property
    def opening(self) -> Position:
        return deal(self.variant, self.seed)

    @property
    def played(self) -> Line:
        return self.moves[: self.cursor]

    @property
    def story(self) -> Line:
        """The moves that history and replays show.

        The redo line counts after a restart, and after a review, which goes back before the loss.
        """
        return self.moves if self.told.loss else self.played or self.moves

    @property
    def state(self) -> str:
        """Names the board that shows this game. A board sends it back with each action."""
        return f"{self.key}.{self.board_revision}"

    @property
    def is_started(self) -> bool:
        return bool(self.moves)

    @property
    def is_won(self) -> bool:
        return self.position.is_won

    @property
    def is_under_way(self) -> bool:
        return self.is_started and not self.is_won

    @property
    def is_side_trip(self) -> bool:
        """Whether it is a link, a typed number or a daily, and not one that the dealer picked."""
        return self.origin is Origin.CHOSEN or bool(self.rival or self.day)

    @property
    def win_kind(self) -> WinKind:
        return WinKind.of(helped=self.helped, clean=self.clean)

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0 and not self.is_won

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.moves)

    @property
    def certain_finish(self) -> Line | None:
        """A win that uses nothing the player can't see. Quick enough to ask after every move."""
        if self.is_won or not self.position.is_all_visible:
            return None
        if self.proof and self.proof[: self.cursor] == self.played:
            return finishing_line(self.position) or self.proof[self.cursor :]
        return finishing_line(self.position)

    @property
    def score(self) -> Score:
        return Score(len(self.story), self.clock.total // 1000)

    def is_same_deal(self, other: "Game") -> bool:
        return (self.variant, self.seed) == (other.variant, other.seed)

    def play(self, move: Move, now: int) -> "Game":
        return self._stepped((*self.played, move), now)

    def redo(self, now: int) -> "Game":
        return self._stepped(self.moves, now)

    def back_to(self, cursor: int) -> "Game":
        """Moves the cursor to any place along the moves, the redo line included."""
        recent = self.recent[: max(len(self.recent) - (self.cursor - cursor), 0)]
        if cursor > self.cursor or not recent:
            recent = tuple(self.opening.along(self.moves[:cursor]))
        return replace(
            self,
            recent=recent,
            cursor=cursor,
            clean=self.clean and cursor == self.cursor,
            board_revision=self.board_revision + 1,
        )

    def timed(self, now: int, shown: int | None) -> "Game":
        return replace(self, clock=self.clock.advanced(now, shown))

    def taken_up(self, now: int) -> "Game":
        """Restarts a running clock from now, so that the time it lay aside does not count."""
        return replace(self, clock=self.clock.running_from(now)) if self.clock.is_running else self

    def reached_by(self, link: "Game") -> "Game":
        """Adds what a link to the same deal says about it."""
        return replace(
            self,
            day=link.day or self.day,
            rival=link.rival or self.rival,
            level=self.level or link.level,
            origin=link.origin if link.day else self.origin,
        )

    def _stepped(self, moves: Line, now: int) -> "Game":
        position = self.position.play(moves[self.cursor])
        return replace(
            self,
            recent=(*self.recent, position),
            moves=moves,
            cursor=self.cursor + 1,
            ran_out=self.ran_out or position.is_stuck,
            board_revision=self.board_revision + 1,
            clock=self.clock.stopped() if position.is_won else self.clock.running_from(now),
        )
