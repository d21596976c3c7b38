"""The solver's answers about a game, drawn from its kept winning line wherever that is possible."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .game import Game
from .rules.position import Move, Position
from .solver import Budget, Verdict, finishing_line, last_winnable, solve

SEARCH_SECONDS = 0.8
LEAST_SEARCH_SECONDS = 0.05

Line = tuple[Move, ...]

_searching = threading.Lock()


class Outlook(NamedTuple):
    verdict: Verdict
    line: Line  # from the current position
    proof: Line  # from the deal, for the game to keep


class LastChance(NamedTuple):
    cursor: int | None  # of the last position proved winnable
    certain: bool  # whether the position after it is proved lost
    proof: Line


def outlook(game: Game) -> Outlook:
    if line := _kept_lines(game).get(game.position):
        return Outlook(Verdict.WINNABLE, game.proof[-line:], game.proof)
    with _turn_to_search() as seconds:
        solution = solve(game.position, Budget(seconds=seconds))
    proof = game.played + solution.line if solution.verdict is Verdict.WINNABLE else game.proof
    return Outlook(solution.verdict, solution.line, proof)


def last_chance(game: Game) -> LastChance:
    positions, kept = list(game.opening.along(game.played)), _kept_lines(game)
    known = max((at for at, position in enumerate(positions) if position in kept), default=None)
    if known == game.cursor:
        return LastChance(known, True, game.proof)
    with _turn_to_search() as seconds:
        turning = last_winnable(positions, known, seconds)
    proof = game.proof if turning.line is None else game.moves[: turning.index] + turning.line
    return LastChance(turning.index, turning.certain, proof)


def certain_finish(game: Game) -> Line | None:
    """A win that uses nothing the player can't see. Quick enough to ask after every move."""
    if game.is_won or not game.position.is_all_visible:
        return None
    line = finishing_line(game.position)
    if line is None and game.proof[: game.cursor] == game.played:
        return game.proof[game.cursor :]
    return line


def _kept_lines(game: Game) -> dict[Position, int]:
    """How many of the proof's moves remain at each position along it.

    A proof begins with the player's own moves, which may circle. A position's last visit is the
    one kept, so following the proof never does.
    """
    positions = game.opening.along(game.proof) if game.proof else ()
    return {position: len(game.proof) - at for at, position in enumerate(positions)}


@contextmanager
def _turn_to_search() -> Iterator[float]:
    """Gives the seconds left to search, once no other long search is running in this process.

    Threads share one interpreter, so searches side by side would go no faster and would crowd out
    other players' moves.
    """
    deadline = time.monotonic() + SEARCH_SECONDS
    got_turn = _searching.acquire(timeout=SEARCH_SECONDS)
    try:
        yield max(deadline - time.monotonic(), LEAST_SEARCH_SECONDS)
    finally:
        if got_turn:
            _searching.release()
