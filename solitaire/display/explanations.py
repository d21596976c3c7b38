"""The solver's claims and judgements, each as a sentence."""

from ..rules.cards import Card, short_name
from ..solver import Blame, Claim, Explanation, Fact, Judgement
from .words import listed

# A number stands for one of the claim's cards, and `cards` for all of them.
SENTENCES = {
    Fact.FINISHES_RUN: "It finishes a run.",
    Fact.TURNS_CARD: "It turns a card.",
    Fact.EMPTIES_COLUMN: "It empties a column.",
    Fact.FREES: "It frees {0}.",
    Fact.LETS_ON: "It lets {0} go on {1}.",
    Fact.LEAVES_RESERVE: "It brings a reserve card into play.",
    Fact.SEATS_KING: "It gives the King a column.",
    Fact.BUILDS_SUIT: "It builds the suit.",
    Fact.COVERED: "{0} needs {1}, but {2} covers it.",
    Fact.ON_HIDDEN_PARENT: "{0} lies on {1}, which is face down and is its only place, "
    "so it can never move.",
    Fact.UNDER_PARENT: "{0} needs {1}, but is buried under it until {2} moves.",
    Fact.FACE_DOWN: "Face down: {cards}.",
    Fact.DEADLOCK: "So {cards} wait for each other for ever.",
    Fact.WOULD_BE_UNDER_PARENT: "{0} needs {1}, but would be buried under it until {2} moves.",
    Fact.WOULD_DEADLOCK: "So {cards} would wait for each other for ever.",
    Fact.BURIES: "That move buries {0} under {1}, the card that it needs. "
    "No later move could put {0} on {1}.",
    Fact.FILLS_LAST_SPACE: "That move fills the last empty column, "
    "and no column could ever be emptied again.",
    Fact.NOTHING_TURNS: "After that move, no order of play would turn up another card.",
    Fact.NEVER_PLACED: "After that move, no order of play could put {0} on {1}.",
}

# By the least share of the arrangements that the move survives.
_ODDS = {
    0.85: "Had they lain otherwise, that move would nearly always have been safe.",
    0.6: "Had they lain otherwise, that move would have been safe more often than not.",
    0.4: "Had they lain otherwise, that move would have been safe about half the time.",
    0.15: "Had they lain otherwise, that move would sometimes have been safe.",
    0: "Had they lain otherwise, that move could have been safe, but it was a long shot.",
}
_FEWEST_FOR_ODDS = 10
_LOST_IN_SAMPLE = (
    "That move lost every time, in a sample of {count} ways that the face-down cards could lie."
)


def sentence(claim: Claim) -> str:
    names = [short_name(card) for card in claim.cards]
    return SENTENCES[claim.fact].format(*names, cards=listed(names or [""]))


def told(explanation: Explanation) -> str:
    return " ".join(map(sentence, explanation))


def named_in(explanation: Explanation) -> list[Card]:
    return sorted({card for claim in explanation for card in claim.cards})


def judged(judgement: Judgement, explanation: Explanation, *, is_all_visible: bool) -> str:
    """Only a knot counts as there to be seen. A dead end can lie many moves ahead."""
    if judgement.blame is Blame.HIDDEN:
        return f"The face-down cards decided it. {_odds(judgement)}"
    if judgement.knot:
        return f"You could have seen it. {told(explanation)}"
    if explanation:
        return told(explanation)
    if judgement.blame is Blame.UNKNOWN:
        return "The solver could not tell why, or whether luck played a part."
    if is_all_visible:
        loses = "That move loses, and no card was hidden."
    elif judgement.is_exhaustive:
        loses = "That move loses however the face-down cards lie."
    else:
        loses = _LOST_IN_SAMPLE.format(count=judgement.tried)
    return f"{loses} The solver has no short reason to show."


def _odds(judgement: Judgement) -> str:
    if judgement.tried < _FEWEST_FOR_ODDS and not judgement.is_exhaustive:
        return "Had they lain otherwise, that move could have been safe."
    return next(text for least, text in _ODDS.items() if judgement.kept >= least * judgement.tried)
