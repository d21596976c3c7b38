"""What an answer has to tell, as data.

Without JavaScript it waits in the session for the next page, which may be in another language.
"""

from dataclasses import dataclass, field, replace
from typing import Any, get_args

from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from ..game.events import Event, Obstacle, Quiet, SolverAnswer
from ..game.game import Game
from ..game.tips import Topic
from ..rules.position import Objection
from . import teaching
from .advice import within_review
from .narration import notice_of
from .notice import Notice

_EVENTS = {kind.__name__: kind for kind in get_args(Event)}
_REASONS = {reason.value: reason for reason in (*Objection, *Obstacle)}

_converter = make_converter()
_converter.register_unstructure_hook(
    Event, lambda event: [type(event).__name__, _converter.unstructure(event)]
)
_converter.register_structure_hook(
    Event, lambda named, _: _converter.structure(named[1], _EVENTS[named[0]])
)
_converter.register_structure_hook(Objection | Obstacle, lambda value, _: _REASONS[value])


@dataclass(frozen=True, slots=True)
class News:
    event: Event
    lesson: Topic | None = None
    is_review: bool = False  # one goes on, though the solver has not been asked
    comment: Event = field(default_factory=Quiet)  # the solver's, in a review

    @property
    def has_solver_answer(self) -> bool:
        return isinstance(self.event, SolverAnswer) or isinstance(self.comment, SolverAnswer)

    def notice(self, game: Game) -> Notice:
        notice = notice_of(game, self.event)
        if self.comment != Quiet():
            comment = notice_of(game, self.comment)
            return replace(comment, spoken=f"{notice.spoken} {comment.spoken}".strip())
        if self.is_review:
            return within_review(game, notice)
        return teaching.taught(self.lesson, notice, game.position) if self.lesson else notice

    def stored_for(self, game: Game | None) -> dict[str, Any]:
        """Gives the news as JSON data. With no game, it is for whichever board comes next."""
        return {"news": _converter.unstructure(self), "state": game and game.state}


def restored(stored: Any, game: Game) -> News | None:
    """Reads stored news. Its cards and moves hold only on the board that it was stored for."""
    if not isinstance(stored, dict) or stored.get("state") not in (None, game.state):
        return None
    try:
        return _converter.structure(stored.get("news", {}), News)
    except BaseValidationError:  # left by a release with other events
        return None
