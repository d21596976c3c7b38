"""Why a move was a mistake, a needless risk or bad luck, in a player's words."""

import math
from itertools import product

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
                _winners_work(own, other),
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
    """The odds of the move and of the better one, rounded so that their gap shows the judgement."""
    own, other = found.odds * 10, found.better_odds * 10
    pairs = product({math.floor(own), math.ceil(own)}, {math.floor(other), math.ceil(other)})
    is_risk = found.judgement is Judgement.RISK
    fitting = [(low, high) for low, high in pairs if (high - low >= CLEARLY_BETTER * 10) == is_risk]
    return min(fitting, key=lambda pair: (abs(pair[0] - own) + abs(pair[1] - other), pair))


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


def _winners_work(own: int, count: int) -> str:
    """After bad luck: how the moves that win compare with the move played."""
    if count == 0 or count == own == 10:
        return gettext("Moves that happen to win are not much safer.")
    if count == 10:
        return gettext(
            "Moves that happen to win are only a little safer: the best nearly always works."
        )
    if count <= own:
        return ngettext(
            "Moves that happen to win are no safer: the best works about {count} time in 10.",
            "Moves that happen to win are no safer: the best works about {count} times in 10.",
            count,
        ).format(count=count)
    return ngettext(
        "Moves that happen to win are only a little safer: "
        "the best works about {count} time in 10.",
        "Moves that happen to win are only a little safer: "
        "the best works about {count} times in 10.",
        count,
    ).format(count=count)
