"""The hint, the solver's answers and the review, as notices."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..game import events
from ..game.events import Progress
from ..game.game import Game
from ..rules.cards import short_name
from ..rules.notation import format_move
from ..rules.position import DEAL, Move, Position
from ..solver import (
    Blame,
    Drawback,
    Explanation,
    Judgement,
    Suggestion,
    Verdict,
    purpose_of,
    reason_for,
)
from .explanations import named_in, sentence, told
from .judgements import judged, judged_try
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
PROGRESS = {
    Progress.PUT_OFF: _("That does no harm, but the hard choice is still ahead."),
    Progress.UNDER_WAY: _("That works so far. Keep going until a new card shows."),
    Progress.SOLVED: _("Solved! You got past the turning point, and can still win."),
}


class AboutMove(NamedTuple):
    """One sentence, for each kind of move."""

    onto_suit: Promise
    to_space: Promise
    deal: Promise

    def of(self, position: Position, move: Move, **blanks: int) -> str:
        if move == DEAL:
            return str(self.deal).format(**blanks)
        cards = position.columns[move.column]
        pattern = str(self.onto_suit if cards else self.to_space)
        # A line that began "5." would read as an item of a list.
        return pattern.replace(" {column}", "\N{NO-BREAK SPACE}{column}").format(
            card=short_name(move.card),
            parent=short_name(cards[-1]) if cards else "",
            column=move.column + 1,
            **blanks,
        )


_HINT = AboutMove(
    _("Hint: move {card} onto {parent} in column {column}."),
    _("Hint: move {card} to empty column {column}."),
    _("Hint: deal the reserve."),
)
LOSES = AboutMove(
    _("Moving {card} onto {parent} would lose."),
    _("Moving {card} to column {column} would lose."),
    _("Dealing now would lose."),
)
_STILL_LOSES = AboutMove(
    _("Moving {card} onto {parent} would still lose."),
    _("Moving {card} to column {column} would still lose."),
    _("Dealing now would still lose."),
)
_KNOWN_LOSS = AboutMove(
    _("The solver found that {card} onto {parent} loses."),
    _("The solver found that {card} to column {column} loses."),
    _("The solver found that dealing now loses."),
)
_LIKELY_LOSES = AboutMove(
    _("Moving {card} onto {parent} would almost surely lose."),
    _("Moving {card} to column {column} would almost surely lose."),
    _("Dealing now would almost surely lose."),
)
_RISKIER = AboutMove(
    _("Moving {card} onto {parent} looks riskier."),
    _("Moving {card} to column {column} looks riskier."),
    _("Dealing now looks riskier."),
)
_PASSED_OVER = {
    Drawback.KNOWN_LOSS: _KNOWN_LOSS,
    Drawback.LOSES: LOSES,
    Drawback.LOSES_SAMPLE: _LIKELY_LOSES,
    Drawback.RISKIER: _RISKIER,
}
_TO_WIN = AboutMove(
    _("To win: move {card} onto {parent} in column {column}."),
    _("To win: move {card} to empty column {column}."),
    _("To win: deal the reserve."),
)
_WENT_WRONG = AboutMove(
    _("It went wrong here, at move {number}: you put {card} on {parent}."),
    _("It went wrong here, at move {number}: you moved {card} to column {column}."),
    _("It went wrong here, at move {number}: you dealt the reserve."),
)
_WAS_LOST = AboutMove(
    # Translators: These three are said of bad luck, and must not blame the player.
    _("The game was lost here, at move {number}: you put {card} on {parent}."),
    _("The game was lost here, at move {number}: you moved {card} to column {column}."),
    _("The game was lost here, at move {number}: you dealt the reserve."),
)
_HINT_LOST = AboutMove(
    _("Move {number} lost the game. It was Hint’s: {card} onto {parent}."),
    _("Move {number} lost the game. It was Hint’s: {card} to column {column}."),
    _("Move {number} lost the game. It was Hint’s: to deal the reserve."),
)
_WHAT_NEXT = {
    Judgement.MISTAKE: _("Find a better move."),
    Judgement.RISK: _("Find a safer move."),
    Judgement.LUCK: _("That was bad luck."),
}
_MAY_HAVE_LOST = AboutMove(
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
    if advice.passed_over and advice.drawback:
        warning = _PASSED_OVER[advice.drawback].of(position, advice.passed_over)
    if move is None and warning:
        return Notice(text=" ".join([warning, gettext("Hint has no better move to offer.")]))
    if move is None:
        return Notice(text=gettext("No move helps from here. Try Undo, or a new game."))
    gamble = gettext("Even Hint’s best move is a gamble.") if advice.is_gamble else ""
    reason = "" if warning and gamble else _reason(position, advice)  # the note has room for three
    return _pointing_at(move, _joined(_HINT.of(position, move), reason, warning, gamble))


def _reason(position: Position, advice: Suggestion) -> str:
    if advice.move and (purpose := purpose_of(position, advice.move)):
        return sentence(purpose)
    if advice.passed_over:
        return ""
    is_deal = advice.move == DEAL
    return gettext("No other move looks useful.") if is_deal else gettext("It looks the safest.")


def within_review(game: Game, notice: Notice) -> Notice:
    """Keeps a review going under a hint, a refusal or a list of moves, which ask no solver."""
    if notice.hint and game.told.quiz and not game.position.is_all_visible:
        why = gettext("Hint does not see the hidden cards, so its move may lose too.")
        notice = replace(notice, why=why, spoken=_joined(notice.spoken, why))
    return replace(notice, offer="show-me", is_review=True)


def guided(game: Game, advice: events.Guided) -> Notice:
    if advice.next is None:
        return Notice(spoken=gettext("Finished."))
    reason = sentence(reason_for(game.position, advice.next))
    notice = _pointing_at(advice.next, _joined(_TO_WIN.of(game.position, advice.next), reason))
    notice = replace(notice, verdict=Verdict.WINNABLE, offer="play-winning-move", is_review=True)
    if advice.reached is None or advice.reached.progress is not Progress.SOLVED:
        return notice
    solved = gettext("The review is solved. Play on by yourself, or see more of the win.")
    return replace(
        notice,
        text=_joined(gettext("That gets past the turning point."), notice.text),
        why=_joined(solved, _warning(game, advice.reached)),
        theme=advice.reached.theme,
    )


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
        return Notice(
            text=text, verdict=Verdict.UNKNOWN, blame=Blame.UNKNOWN, judgement=Judgement.UNKNOWN
        )
    text = gettext("This deal never could be won, so no move of yours lost it.")
    notice = Notice(text=text, verdict=Verdict.UNWINNABLE, offer="new-game")
    return _explained(notice, advice.explanation)


def rewound(game: Game, advice: events.Rewound) -> Notice:
    position, move, found = game.position, advice.move, advice.assessment
    judgement = found.judgement if found else Judgement.UNKNOWN
    if found is None:
        text = gettext("You can still win from here. Find a way.")
        why = _MAY_HAVE_LOST.of(position, move)
    elif advice.is_try:
        text = gettext("That try loses too. Find another move.")
        why = judged_try(found, advice.explanation, is_all_visible=position.is_all_visible)
    else:
        was_hinted = game.told.was_hinted(position, move)
        is_at_fault = judgement in (Judgement.MISTAKE, Judgement.RISK)
        lead = _HINT_LOST if was_hinted else _WENT_WRONG if is_at_fault else _WAS_LOST
        text = _joined(
            lead.of(position, move, number=game.cursor + 1), _WHAT_NEXT.get(judgement, "")
        )
        why = judged(
            found, advice.explanation, is_all_visible=position.is_all_visible, was_hinted=was_hinted
        )
    return Notice(
        text=text,
        why=why,
        verdict=Verdict.WINNABLE,
        blame=found.blame if found else Blame.UNKNOWN,
        judgement=judgement,
        blamed=format_move(move),
        knot=named_in(advice.explanation),
        names_columns=move != DEAL,
        offer="what-worked" if judgement is Judgement.LUCK and not advice.is_try else "show-me",
        is_review=True,
    )


def tried(game: Game, advice: events.Tried) -> Notice:
    verdict, reached = advice.verdict, advice.reached
    text = (_AFTER_MOVE if advice.is_move else _FROM_HERE)[verdict]
    offer: Offer = "winning-move" if verdict is Verdict.WINNABLE else "try-again"
    notice = Notice(text=str(text), verdict=verdict, offer=offer, is_review=True)
    if reached is None:
        return notice
    return replace(
        notice,
        text=_joined(PROGRESS[reached.progress], _warning(game, reached)),
        offer="play-on" if reached.progress is Progress.SOLVED else offer,
        theme=reached.theme,
        names_columns=reached.still_loses not in (None, DEAL),
    )


def _warning(game: Game, reached: events.Reached) -> str:
    return _STILL_LOSES.of(game.position, reached.still_loses) if reached.still_loses else ""


def _joined(*sentences: str | Promise) -> str:
    return " ".join(map(str, filter(None, sentences)))


def _explained(notice: Notice, explanation: Explanation) -> Notice:
    return replace(notice, why=told(explanation), knot=named_in(explanation))


def _pointing_at(move: Move, text: str) -> Notice:
    return Notice(text=text, hint=format_move(move), names_columns=move != DEAL)
