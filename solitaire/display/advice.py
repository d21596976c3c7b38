"""The hint, the solver's answers and the review, as notices."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..game import events
from ..game.game import Game
from ..rules.cards import short_name
from ..rules.notation import format_move
from ..rules.position import DEAL, Move, Position
from ..solver import Blame, Explanation, Suggestion, Verdict, purpose_of
from .explanations import judged, named_in, sentence, told
from .notice import Notice, Offer

WARNING = _("The solver sees the hidden cards. If you ask it, a win counts as “With the solver”.")
_FROM_HERE = {
    Verdict.WINNABLE: _("You can still win from here."),
    Verdict.UNWINNABLE: _("This position cannot be won."),
    Verdict.UNKNOWN: _("The solver ran out of time, so this position may or may not be winnable."),
}
_AFTER_MOVE = _FROM_HERE | {
    Verdict.WINNABLE: _("That works: you can still win."),
    Verdict.UNWINNABLE: _("That does not work: this position cannot be won."),
}


class _AboutMove(NamedTuple):
    """One sentence, for each kind of move."""

    onto_suit: Promise
    to_space: Promise
    deal: Promise

    def of(self, position: Position, move: Move, **blanks: int) -> str:
        if move == DEAL:
            return str(self.deal).format(**blanks)
        cards = position.columns[move.column]
        return str(self.onto_suit if cards else self.to_space).format(
            card=short_name(move.card),
            parent=short_name(cards[-1]) if cards else "",
            column=move.column + 1,
            **blanks,
        )


_HINT = _AboutMove(
    _("Hint: move {card} onto {parent} in column {column}."),
    _("Hint: move {card} to empty column {column}."),
    _("Hint: deal the reserve."),
)
_LOSES = _AboutMove(
    _("Moving {card} onto {parent} would lose."),
    _("Moving {card} to column {column} would lose."),
    _("Dealing now would lose."),
)
_LIKELY_LOSES = _AboutMove(
    _("Moving {card} onto {parent} would almost surely lose."),
    _("Moving {card} to column {column} would almost surely lose."),
    _("Dealing now would almost surely lose."),
)
_TO_WIN = _AboutMove(
    _("To win: move {card} onto {parent} in column {column}."),
    _("To win: move {card} to empty column {column}."),
    _("To win: deal the reserve."),
)
_WENT_WRONG = _AboutMove(
    _("It went wrong here, at move {number}: you put {card} on {parent}."),
    _("It went wrong here, at move {number}: you moved {card} to column {column}."),
    _("It went wrong here, at move {number}: you dealt the reserve."),
)
_MAY_HAVE_LOST = _AboutMove(
    _("The solver found no win after {card} onto {parent}, but could not prove that it loses."),
    _(
        "The solver found no win after {card} to column {column}, "
        "but could not prove that it loses."
    ),
    _("The solver found no win after dealing the reserve, but could not prove that it loses."),
)


def warned(event: events.Warned) -> Notice:
    return Notice(text=str(WARNING), offer="ask-rewind" if event.is_of_rewind else "ask-solver")


def hinted(position: Position, advice: Suggestion) -> Notice:
    move, warning = advice.move, ""
    if advice.passed_over:
        warning = (_LOSES if advice.is_proved else _LIKELY_LOSES).of(position, advice.passed_over)
    if move is None and warning:
        return Notice(text=" ".join([warning, gettext("Hint has no better move to offer.")]))
    if move is None:
        return Notice(text=gettext("No move helps from here. Try Undo, or a new game."))
    if purpose := purpose_of(position, move):
        reason = sentence(purpose)
    elif warning:
        reason = ""
    else:
        reason = (
            gettext("No other move looks useful.")
            if move == DEAL
            else gettext("It looks the safest.")
        )
    return _pointing_at(move, " ".join(filter(None, [_HINT.of(position, move), reason, warning])))


def guided(game: Game, advice: events.Guided) -> Notice:
    if advice.next is None:
        return Notice(spoken=gettext("Finished."))
    notice = _pointing_at(advice.next, _TO_WIN.of(game.position, advice.next))
    return replace(notice, verdict=Verdict.WINNABLE, offer="play-winning-move", is_review=True)


def assessed(game: Game, advice: events.Assessed) -> Notice:
    notice = Notice(text=str(_FROM_HERE[advice.verdict]), verdict=advice.verdict)
    if advice.is_faultless:
        notice = replace(
            notice, text=gettext("No move lost it: you can still win."), offer="winning-move"
        )
    elif advice.verdict is Verdict.WINNABLE:
        notice = replace(notice, offer="winning-move")
    elif game.cursor:
        notice = replace(notice, offer="rewind")
    elif advice.verdict is Verdict.UNWINNABLE:
        notice = replace(notice, text=gettext("This deal cannot be won."), offer="new-game")
    return _explained(notice, advice.explanation)


def never_winnable(advice: events.NeverWinnable) -> Notice:
    if not advice.is_proved:
        text = gettext(
            "The solver does not know: it found no position that you could win from in time."
        )
        return Notice(text=text, verdict=Verdict.UNKNOWN, blame=Blame.UNKNOWN)
    text = gettext("This deal never could be won, so no move of yours lost it.")
    notice = Notice(text=text, verdict=Verdict.UNWINNABLE, offer="new-game")
    return _explained(notice, advice.explanation)


def rewound(game: Game, advice: events.Rewound) -> Notice:
    position, move, judgement = game.position, game.moves[game.cursor], advice.judgement
    if judgement is None:
        text, why = (
            gettext("You can still win from here. Find a way."),
            _MAY_HAVE_LOST.of(position, move),
        )
    else:
        blame = _WENT_WRONG.of(position, move, number=game.cursor + 1)
        text = " ".join([blame, gettext("Find a better move.")])
        why = judged(judgement, advice.explanation, is_all_visible=position.is_all_visible)
    return Notice(
        text=text,
        why=why,
        verdict=Verdict.WINNABLE,
        blame=judgement.blame if judgement else Blame.UNKNOWN,
        blamed=format_move(move),
        knot=named_in(advice.explanation),
        names_columns=move != DEAL,
        offer="show-me",
        is_review=True,
    )


def tried(advice: events.Tried) -> Notice:
    verdict = advice.verdict
    text = str((_AFTER_MOVE if advice.is_move else _FROM_HERE)[verdict])
    offer: Offer = "winning-move" if verdict is Verdict.WINNABLE else "try-again"
    return Notice(text=text, verdict=verdict, offer=offer, is_review=True)


def _explained(notice: Notice, explanation: Explanation) -> Notice:
    return replace(notice, why=told(explanation), knot=named_in(explanation))


def _pointing_at(move: Move, text: str) -> Notice:
    return Notice(text=text, hint=format_move(move), names_columns=move != DEAL)
