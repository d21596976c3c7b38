"""What every board that can be played on shows: the table's, and a puzzle's."""

from typing import Any

from ..game.game import Game
from .layout import choices, lay_out
from .marks import NO_MARKS, marks_of
from .notice import Notice


def cards_context(game: Game, notice: Notice, *, playable: bool = True) -> dict[str, Any]:
    """Gives `table/board.html` its cards, its note and any list of moves."""
    position = game.position
    marks = marks_of(position, notice) if notice.text else NO_MARKS
    layout = lay_out(position, marks, playable=playable)
    return {
        "game": game,
        "layout": layout,
        "notice": notice,
        "has_note": bool(notice.text) and not (game.is_won or layout.is_stuck),
        "choices": choices(position, notice.chooser) if notice.chooser else [],
        "only_column": notice.chooser[0] + 1 if len(notice.chooser) == 1 else None,
    }
