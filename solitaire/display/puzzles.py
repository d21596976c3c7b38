"""A try at a puzzle, as a notice."""

from dataclasses import replace

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..game import events
from ..game.events import Progress
from ..game.game import Line
from ..game.puzzle_attempts import Attempt, PuzzleState
from ..rules.cards import short_name
from ..rules.notation import format_move
from ..rules.position import DEAL, Move, Position
from ..solver import Claim, Explanation, Fact, Theme, flaw_of, purpose_of
from .advice import LOSES, PROGRESS, AboutMove
from .card_names import aloud
from .explanations import fill_cards, named_in, told
from .narration import notice_of
from .notice import Notice

_SPOILS = LOSES._replace(deal=_("Dealing now would lose at least 2 times in 3."))
_TRAP = AboutMove(
    _("One trap was to begin with {card} onto {parent}."),
    _("One trap was to begin with {card} into the empty column."),
    _("The trap was to begin by dealing the reserve."),
)
_BURIED = _("That would have buried {card} under {parent}, the card that it needs.")
# The board has moved on from the trap, so these tell only what it would have done.
_AVOIDED = {
    Fact.RISKS_BURIAL: _BURIED,
    Fact.WOULD_BE_UNDER_PARENT: _BURIED,
    # Translators: Two cards or more.
    Fact.WOULD_DEADLOCK: _("Then {cards} would have waited for each other for ever."),
    Fact.TAKES_LAST_SPACE: _("No card would have turned up after that."),
    Fact.DEAL_BLOCKS: _("It would have covered {parent}, which {card} needed."),
    Fact.DEAL_FILLS_SPACE: _("It would have used up an empty column."),
}


def notice_of_attempt(attempt: Attempt) -> Notice:
    plain = notice_of(attempt.game, attempt.event)
    if attempt.spoiler:
        notice = spoiled(attempt.game.position, attempt.spoiler, attempt.puzzle.solution)
    elif attempt.state is PuzzleState.SOLVED:
        text = gettext("Solved! A new card shows, and the game can still be won.")
        notice = replace(_trap_avoided(attempt), text=text, is_lesson=True)
    elif isinstance(attempt.event, events.Moved):
        notice = Notice(text=str(PROGRESS[Progress.UNDER_WAY]))
    else:
        return plain
    spoken = " ".join(filter(None, [plain.spoken, aloud(notice.text), aloud(notice.why)]))
    return replace(notice, spoken=spoken)


def spoiled(position: Position, move: Move, solution: Line = ()) -> Notice:
    """Points out a losing move, and the cards that show why it loses."""
    explanation = _explanation(position, move, solution)
    return Notice(
        text=f"{_SPOILS.of(position, move)} {gettext('Find a better move.')}",
        why=told(explanation),
        blamed=format_move(move),
        knot=named_in(tuple(claim for claim in explanation if claim.fact is not Fact.ONLY_MOVES)),
        names_columns=move != DEAL and not position.columns[move.column],
        is_lesson=True,
    )


def _trap_avoided(attempt: Attempt) -> Notice:
    start, trap = attempt.puzzle.start, attempt.puzzle.trap
    explanation = _explanation(start, trap, attempt.puzzle.solution)
    claims = tuple(claim for claim in explanation if claim.fact in _AVOIDED)
    harm = [fill_cards(str(_AVOIDED[claim.fact]), claim) for claim in claims]
    better = _better_taker(attempt) if attempt.puzzle.theme is Theme.SPACE else ""
    why = " ".join([_TRAP.of(start, trap), *harm, better]).strip()
    return Notice(why=why, knot=named_in(claims))


def _better_taker(attempt: Attempt) -> str:
    """Says what the player's own choice for the empty column did, if that was another King."""
    played = attempt.game.played
    moved = {move.card for move in played}
    for before, move in zip(attempt.puzzle.start.along(played), played, strict=False):
        if before.columns[move.column] or move.card == attempt.puzzle.trap.card:
            continue
        king = short_name(move.card)
        match purpose_of(before, move):
            case Claim(Fact.TURNS_CARD):
                return gettext("Moving {card} turned one up.").format(card=king)
            case Claim(Fact.FREES, [parent]) | Claim(Fact.LETS_ON, [_, parent]) if (
                parent - 1 in moved
            ):
                sentence = gettext("Moving {blocker} opened the way, with {card} onto {parent}.")
                return sentence.format(
                    blocker=king, card=short_name(parent - 1), parent=short_name(parent)
                )
    return ""


def _explanation(position: Position, move: Move, solution: Line) -> Explanation:
    flaw = flaw_of(position, move, solution)
    return flaw.explanation if flaw else ()
