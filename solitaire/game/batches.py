"""Several actions sent together, and how many of them a game has already had."""

import hashlib
from dataclasses import dataclass
from functools import partial

from . import actions
from .actions import Action
from .events import Obstacle, Refused
from .game import Game

_CONTROLS: dict[str, Action] = {
    "deal": actions.deal_reserve,
    "undo": actions.undo,
    "redo": actions.redo,
    "restart": actions.restart,
}


@dataclass(frozen=True, slots=True)
class Batch:
    words: tuple[str, ...]  # as in "2C-2" or "undo"
    readings: tuple[int | None, ...]  # the page's clock at each, where it is known
    state: str  # of the board that the first was made on
    intent: str

    def action(self, index: int) -> Action:
        word = self.words[index]
        card, _, to = word.partition("-")
        if control := _CONTROLS.get(word.lower()):
            return control
        if len(card) > len("10C"):
            return partial(actions.report, event=Refused(Obstacle.NOT_AN_ACTION, typed=word))
        return partial(actions.move, card=card, to=to)

    def intent_after(self, count: int) -> str:
        """The game's `intent` once it has had that many of the actions."""
        return ":".join([str(count), *self._seals(count)])

    def played_in(self, game: Game) -> int:
        """It may have come before, or a shorter one may have, and only the answer was lost."""
        count, *seals = game.intent.split(":")
        if not count.isdecimal() or int(count) > len(self.words):
            return 0
        return 0 if set(seals).isdisjoint(self._seals(int(count))) else int(count)

    def _seals(self, count: int) -> list[str]:
        """A batch is known again by its board, and by its intent."""
        played = " ".join(self.words[:count]).upper()
        return [
            hashlib.sha256(f"{name} {played}".encode()).hexdigest()[:16]
            for name in (self.state, self.intent)
            if name
        ]
