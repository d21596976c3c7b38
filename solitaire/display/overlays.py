"""Which dialog or note goes with a board, and what it needs to be drawn."""

from typing import Any

from ..rules.cards import king_of
from . import presenter, words
from .scene import Scene


def context(scene: Scene, layout: presenter.Layout) -> dict[str, Any]:
    game, notice = scene.game, scene.notice
    if game.is_won:
        return _won(scene)
    if notice.chooser and (choices := presenter.choices(game.position, notice.chooser)):
        only_column = notice.chooser[0] + 1 if len(notice.chooser) == 1 else None
        return {
            "dialog": "table/chooser.html",
            "choices": choices,
            "only_column": only_column,
            "is_numbered": True,
        }
    if not layout.has_moves and game.position.is_stuck:
        has_answered = bool(notice.verdict or notice.blame) and not notice.offer
        return {
            "dialog": "table/stuck.html",
            "is_hopeless": has_answered or notice.offer == "new-game",
        }
    return {
        "note": notice.text,
        "is_numbered": notice.names_columns,
        "is_lasting": bool(
            notice.offer or notice.verdict or notice.blame or notice.outcome == "behind"
        ),
    }


def _won(scene: Scene) -> dict[str, Any]:
    game = scene.game
    lead = game.rival.seconds - game.score.seconds if game.rival else 0
    return {
        "dialog": "table/won.html",
        "kings": [presenter.face(king_of(suit)) for suit in game.position.runs],
        "title": words.deal_title(game),
        "earned": words.earned_line(game, scene.triumph) if scene.triumph else "",
        "margin": abs(lead),
        "is_faster": lead > 0,
    }
