"""Bringing a game up to the copy that a page holds, after the server has gone back to a backup."""

from dataclasses import dataclass, replace

from . import saves
from .clock import Clock
from .game import MAX_MOVES, Game, WinKind


@dataclass(frozen=True, slots=True)
class PageCopy:
    """What the server last confirmed to the page."""

    board_revision: int
    moves: str  # in notation, with the redo line
    cursor: int
    elapsed: int
    earlier: int  # the time played before the last restart
    kind: str  # the `WinKind` that a win would have been


def restored(game: Game, copy: PageCopy, now: int) -> Game | None:
    """Brings a game up to the page's copy.

    Gives None if it is won already, or the copy is no legal game of that deal.

    It takes the copy's board revision, so the boards of every tab and device still fit it.
    """
    played = {"moves": copy.moves, "cursor": copy.cursor, "board_revision": copy.board_revision}
    later = saves.load(saves.dump(game) | played)
    if game.is_won or later is None or not 0 < len(later.moves) <= MAX_MOVES:
        return None
    total = max(0, min(copy.earlier + copy.elapsed, now - game.clock.dealt_at))
    is_running = later.cursor > 0 and not later.is_won
    return replace(
        later,
        clock=Clock(
            min(copy.elapsed, total), total, now if is_running else None, game.clock.dealt_at
        ),
        clean=game.clean and copy.kind == WinKind.CLEAN,
        helped=game.helped or copy.kind == WinKind.HELPED,
        intent="",
    )
