"""Whether a position makes a puzzle, and how subtle a one."""

from collections.abc import Collection
from typing import NamedTuple

from ..game.game import Line
from ..rules.position import DEAL, Move, Position
from ..solver import Budget, Fact, Theme, Verdict, flaw_of, solve, theme_of
from ..solver.board import board_of, step_of
from ..solver.mazes import Maze, maze_from, safe_exits
from ..solver.preference import Preference, preferences
from ..solver.risks import buried_by

FEWEST_MOVES = 3
FEWEST_FACE_DOWN = 3  # so that the last card to show never brings Auto-finish
_TALLEST, _TALLEST_UNFOLDED = 18, 11  # face-up cards in a column, on a phone
_MOST_POSITIONS, _MOST_SAFE, _LONGEST_WAY = 80, 24, 5
_MOST_BEFORE_DEAL = 12  # positions. Each can be dealt on, and few deals are clearly good or bad.
_BURIALS = {Fact.RISKS_BURIAL, Fact.WOULD_BE_UNDER_PARENT}
_BUDGET = Budget(positions=3000)


class Setting(NamedTuple):
    theme: Theme
    trap: Move
    safe: tuple[Line, ...]
    subtlety: int


def set_puzzle(start: Position, themes: Collection[Theme]) -> Setting | None:
    """Makes a puzzle of one of those themes, if the position is one. The cheap tests come first."""
    choices = len(start.destinations()) + start.can_deal
    is_too_tall = _tallest(start) > _TALLEST
    if choices < FEWEST_MOVES or sum(start.face_down) < FEWEST_FACE_DOWN or is_too_tall:
        return None
    traps = [move for move in start.legal_moves() if _may_be_trap(start, move, themes)]
    most = _MOST_BEFORE_DEAL if start.can_deal else _MOST_POSITIONS
    if not traps or not (maze := maze_from(start, most)) or not is_winnable(start):
        return None
    # Only ways that really win can be safe, and these are known long before their odds.
    exits = {line for line in maze.exits if is_winnable(maze.positions[line])}
    setting = _setting(maze, exits, traps)
    return setting if setting and safe_exits(maze) == exits else None


def is_winnable(position: Position) -> bool:
    return solve(position, _BUDGET).verdict is Verdict.WINNABLE


def _may_be_trap(start: Position, move: Move, themes: Collection[Theme]) -> bool:
    if move == DEAL:
        return Theme.RESERVE in themes and flaw_of(start, move) is not None
    is_to_space = not start.columns[move.column]
    if not (Theme.SPACE in themes if is_to_space else buried_by(start, move)):
        return False
    if theme_of(start, move) not in themes or not (flaw := flaw_of(start, move)):
        return False
    return flaw.explanation[0].fact in ({Fact.TAKES_LAST_SPACE} if is_to_space else _BURIALS)


def _setting(maze: Maze, exits: set[Line], traps: list[Move]) -> Setting | None:
    start, safe = maze.positions[()], maze.leading_to(exits)
    if not exits or len(safe) > _MOST_SAFE or (shortest := min(map(len, exits))) > _LONGEST_WAY:
        return None
    first_moves = [move for move, to in maze.moves[()].items() if to in safe]
    if DEAL in first_moves:
        return None  # it could be solved without a look
    trap = _most_tempting(start, [move for move in traps if move not in first_moves], first_moves)
    if trap is None or (trap == DEAL and not all(_needs_landing(start, way) for way in exits)):
        return None
    flaws = [
        flaw_of(maze.positions[line], move)
        for line in safe - exits
        for move, to in maze.moves[line].items()
        if to not in safe
    ]
    depths = [flaw.depth for flaw in flaws if flaw]
    if len(depths) < len(flaws):
        return None
    leaves = tuple(sorted(safe - {line[:-1] for line in safe}))
    folding = max(_tallest(start) - _TALLEST_UNFOLDED, 0) // 2
    subtlety = max(depths) + 2 * shortest + len(start.destinations()) + folding
    return Setting(theme_of(start, trap), trap, leaves, subtlety)


def _needs_landing(start: Position, way: Line) -> bool:
    """Whether the way uses a card that the reserve would cover, as the explanation will say."""
    return any(
        move.column < len(start.reserve) and move.column in start.destinations().get(move.card, ())
        for move in way
    )


def _tallest(position: Position) -> int:
    return max(len(position.face_up(column)) for column in range(position.variant.columns))


def _most_tempting(start: Position, traps: list[Move], safe_moves: list[Move]) -> Move | None:
    """A trap has to look at least as good as every safe move."""
    board = board_of(start)
    ranks = preferences(board, start.variant)

    def appeal(move: Move) -> Preference:
        if move == DEAL:
            return Preference.TURNS_CARD  # it shows three
        return ranks.get(step_of(board, move), Preference.IDLE)

    trap = min(traps, key=appeal, default=None)
    return trap if trap and appeal(trap) <= min(map(appeal, safe_moves)) else None
