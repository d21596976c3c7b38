"""What names a game in its caption and in a shared link. Only a win changes it."""

from datetime import date
from typing import NamedTuple

from ..game.game import Game, Origin, WinKind
from ..rules.variants import Variant
from ..solver import Level


class Win(NamedTuple):
    kind: WinKind
    seconds: int
    replay_key: str


class Caption(NamedTuple):
    variant: Variant
    seed: int
    day: date | None
    level: Level | None
    origin: Origin
    win: Win | None

    @classmethod
    def of(cls, game: "Game | Caption") -> "Caption":
        if isinstance(game, Caption):
            return game
        win = Win(game.win_kind, game.score.seconds, game.replay_key) if game.is_won else None
        return cls(game.variant, game.seed, game.day, game.level, game.origin, win)
