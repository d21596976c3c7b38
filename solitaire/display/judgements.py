"""Why a move was a mistake, a needless risk or bad luck, in a player's words."""

import math

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from ..solver import CLEARLY_BETTER, RISKS, Assessment, Blame, Explanation, Judgement
from .explanations import fill_cards, told

_NAMES = {
    # Translators: The label of one game, and the heading of a count of such games.
    Judgement.MISTAKE: (_("Mistake"), _("Mistakes")),
    Judgement.RISK: (_("Needless risk"), _("Needless risks")),
    Judgement.LUCK: (_("Bad luck"), _("Bad luck")),
}
_MOST_WAITS_TO_SEE = 2
_GAP_OF_RISK = math.ceil(CLEARLY_BETTER * 10)  # the least, in tenths


def judgement_name(judgement: str) -> str:
    return str(_NAMES[Judgement(judgement)][0])


def judgement_heading(judgement: str) -> str:
    return str(_NAMES[Judgement(judgement)][1])


def judged(
    found: Assessment, explanation: Explanation, *, is_all_visible: bool, was_hinted: bool = False
) -> str:
    reason = told(explanation)
    match found.judgement:
        case Judgement.MISTAKE:
            sentences = _mistake(found, explanation, is_all_visible)
        case Judgement.RISK:
            lead = gettext("A needless risk.")
            own, other = in_tenths(found)
            sentences = [lead, reason, _works(own), _other_works(other)]
        case Judgement.LUCK:
            own, other = in_tenths(found)
            sentences = [
                _sound(explanation, was_hinted),
                _works(own),
                _winner_works(own, other),
                gettext("You could not be sure without seeing the hidden cards."),
            ]
        case Judgement.UNKNOWN if found.blame is Blame.HIDDEN:
            sentences = [
                gettext("It was a gamble on the face-down cards."),
                gettext("The solver could not tell whether there was a safer move."),
            ]
        case Judgement.UNKNOWN:
            sentences = [reason, gettext("The solver could not tell whether luck played a part.")]
    return " ".join(filter(None, sentences))


def judged_try(found: Assessment, explanation: Explanation, *, is_all_visible: bool) -> str:
    """A try that was a gamble gets its odds and no name, which might clash with the loss's own."""
    if found.judgement not in (Judgement.RISK, Judgement.LUCK):
        return judged(found, explanation, is_all_visible=is_all_visible)
    lead = told(explanation) or gettext("The hidden cards happen to lie badly.")
    own, other = in_tenths(found)
    safer = _other_works(other) if found.judgement is Judgement.RISK else ""
    return f"{lead} {_try_works(own)} {safer}".strip()


def in_tenths(found: Assessment) -> tuple[int, int]:
    """The odds of the losing move and of the best winning one, as whole tenths.

    Plain rounding could show the same two figures for a risk and for bad luck, so the losing
    move's may shift by one. The other stays put, since every try from this position repeats it.
    """
    own, other = (math.floor(odds * 10 + 0.5) for odds in (found.odds, found.better_odds))
    if found.judgement is Judgement.RISK:
        return min(own, other - _GAP_OF_RISK), other
    return max(own, other - _GAP_OF_RISK + 1), other


def _mistake(found: Assessment, explanation: Explanation, is_all_visible: bool) -> list[str]:
    """Only a short knot counts as there to be seen. A dead end can lie many moves ahead."""
    lead, reason = gettext("A mistake."), told(explanation)
    if found.knot and len(found.knot.cards) <= 2 * _MOST_WAITS_TO_SEE:
        return [gettext("A mistake that you could have seen."), reason]
    if found.knot:
        return [gettext("A mistake: it ties a knot."), reason]
    if explanation and explanation[0].fact not in RISKS:
        return [lead, reason]
    if is_all_visible:
        return [lead, reason, gettext("No card was face down, so luck played no part.")]
    if found.is_exhaustive:
        return [lead, reason, gettext("The move played loses however the hidden cards lie.")]
    return [
        lead,
        reason,
        gettext("The move played almost surely loses, however the hidden cards lie."),
    ]


def _sound(burials: Explanation, was_hinted: bool) -> str:
    if not burials:
        return (
            gettext("Hint’s move was sound.") if was_hinted else gettext("You played it soundly.")
        )
    pattern = (
        gettext("Hint’s move was sound, though it buries {card} under {parent}.")
        if was_hinted
        else gettext("You played it soundly, though that move buries {card} under {parent}.")
    )
    return fill_cards(pattern, burials[0])


def _works(count: int) -> str:
    """The move has just lost, so it is never said to work every time."""
    if count == 0:
        return gettext("The move played hardly ever works.")
    if count == 10:
        return gettext("The move played nearly always works, but not this time.")
    return ngettext(
        "The move played works about {count} time in 10.",
        "The move played works about {count} times in 10.",
        count,
    ).format(count=count)


def _try_works(count: int) -> str:
    if count == 0:
        return gettext("That try hardly ever works.")
    if count == 10:
        return gettext("That try nearly always works, but not this time.")
    return ngettext(
        "That try works about {count} time in 10.",
        "That try works about {count} times in 10.",
        count,
    ).format(count=count)


def _other_works(count: int) -> str:
    if count == 10:
        return gettext("Another move nearly always works.")
    return ngettext(
        "Another move works about {count} time in 10.",
        "Another move works about {count} times in 10.",
        count,
    ).format(count=count)


def _winner_works(own: int, count: int) -> str:
    """After bad luck: how the best move that wins compares with the move played."""
    if count == 0 or count == own == 10:
        return gettext("Another move happens to win, but it is not much safer.")
    if count == 10:
        return gettext(
            "Another move happens to win, but it is only a little safer: it nearly always works."
        )
    if count <= own:
        return ngettext(
            "Another move happens to win, but it is no safer: it works about {count} time in 10.",
            "Another move happens to win, but it is no safer: it works about {count} times in 10.",
            count,
        ).format(count=count)
    return ngettext(
        "Another move happens to win, but it is only a little safer: "
        "it works about {count} time in 10.",
        "Another move happens to win, but it is only a little safer: "
        "it works about {count} times in 10.",
        count,
    ).format(count=count)
