"""What a win adds to its game and to its board."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from ..display import words
from ..game.game import Game
from ..solver import grade
from ..storage import zones
from ..storage.records import Records
from ..storage.seat import seated
from ..storage.wins import summarize_win


def grade_win(request: HttpRequest, won: Game) -> Game:
    """A deal that was random or chosen gets its level once a win has proved it winnable.

    Call it with no lock held. It is quick, and in the pool a win could be answered with a 503.
    """
    if won.level:
        return won
    level = grade(won.variant, won.seed)
    with seated(request) as seat:
        if stored := seat.find(won.key):
            seat.store(replace(stored, level=level))
    return replace(won, level=level)


def win_context(request: HttpRequest, records: Records, won: Game) -> dict[str, Any]:
    """For `table/won.html`."""
    earned = summarize_win(records, won, zones.today(request), words.first_weekday())
    lead = won.rival.seconds - won.score.seconds if won.rival else 0
    return {
        "summary": earned,
        "earned": words.earned_line(won, earned),
        "margin": abs(lead),
        "is_faster": lead > 0,
    }
