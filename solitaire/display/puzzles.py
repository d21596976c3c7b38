"""A try at a puzzle, as a notice."""

from dataclasses import replace

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..game import events
from ..game.events import Progress
from ..game.puzzle_attempts import Attempt, PuzzleState
from ..game.puzzles import Puzzle
from ..rules.notation import format_move
from ..rules.position import DEAL, Move, Position
from ..solver import Explanation, Fact, flaw_of
from .advice import LOSES, PROGRESS, AboutMove
from .card_names import aloud
from .explanations import fill, named_in, told
from .narration import notice_of
from .notice import Notice

_SPOILS = LOSES._replace(deal=_("Dealing now would lose at least 2 times in 3."))
_TRAP = AboutMove(
    _("The trap was to begin with {card} onto {parent}."),
    _("The trap was to begin with {card} into the empty column."),
    _("The trap was to begin by dealing the reserve."),
)
_BURIED = _("That would have buried {card} under {parent}, the card that it needs.")
# The board has moved on from the trap, so these tell only what it would have done.
_AVOIDED = {
    Fact.BURIES: _BURIED,
    Fact.WOULD_BE_UNDER_PARENT: _BURIED,
    # Translators: Two cards or more.
    Fact.WOULD_DEADLOCK: _("Then {cards} would have waited for each other for ever."),
    Fact.FILLS_LAST_SPACE: _("No column would have come free again, and no card turned up."),
    Fact.DEAL_BLOCKS: _("It would have covered {parent}, which {card} needed."),
    Fact.DEAL_FILLS_SPACE: _("It would have used up an empty column."),
}


def notice_of_attempt(attempt: Attempt) -> Notice:
    plain = notice_of(attempt.game, attempt.event)
    if attempt.spoiler:
        notice = spoiled(attempt.game.position, attempt.spoiler)
    elif attempt.state is PuzzleState.SOLVED:
        text = gettext("Solved! A new card shows, and the game can still be won.")
        notice = Notice(text=text, why=_trap_avoided(attempt.puzzle), is_lesson=True)
    elif isinstance(attempt.event, events.Moved):
        notice = Notice(text=str(PROGRESS[Progress.UNDER_WAY]))
    else:
        return plain
    spoken = " ".join(filter(None, [plain.spoken, aloud(notice.text), aloud(notice.why)]))
    return replace(notice, spoken=spoken)


def spoiled(position: Position, move: Move) -> Notice:
    """Points out a losing move, and the cards that show why it loses."""
    explanation = _explanation(position, move)
    return Notice(
        text=f"{_SPOILS.of(position, move)} {gettext('Find a better move.')}",
        why=told(explanation),
        blamed=format_move(move),
        knot=named_in(explanation),
        names_columns=move != DEAL and not position.columns[move.column],
        is_lesson=True,
    )


def _trap_avoided(puzzle: Puzzle) -> str:
    claims = [claim for claim in _explanation(puzzle.start, puzzle.trap) if claim.fact in _AVOIDED]
    harm = [fill(str(_AVOIDED[claim.fact]), claim) for claim in claims]
    return " ".join([_TRAP.of(puzzle.start, puzzle.trap), *harm])


def _explanation(position: Position, move: Move) -> Explanation:
    flaw = flaw_of(position, move)
    return flaw.explanation if flaw else ()
