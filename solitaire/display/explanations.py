"""The solver's claims and judgements, each as a sentence."""

from ..rules.cards import Card, short_name
from ..solver import RISKS, Blame, Claim, Explanation, Fact, Judgement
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
    Fact.UNDER_PARENT: "{0} needs {1}, but {1} sits on top of it until {2} moves.",
    Fact.FACE_DOWN: "Face down: {cards}.",
    Fact.DEADLOCK: "So {cards} wait for each other for ever.",
    Fact.WOULD_BE_UNDER_PARENT: "{0} needs {1}, but {1} would sit on top of it until {2} moves.",
    Fact.WOULD_DEADLOCK: "So {cards} would wait for each other for ever.",
    Fact.BURIES: "That move buries {0} under {1}, the card that it needs. "
    "No later move could put {0} on {1}.",
    Fact.FILLS_LAST_SPACE: "That move fills the last empty column, "
    "and no column could ever be emptied again.",
    Fact.NOTHING_TURNS: "After that move, no order of play would turn up another card.",
    Fact.NEVER_PLACED: "After that move, no order of play could put {0} on {1}.",
    Fact.RISKS_BURIAL: "That move buries {0} under {1}, the card that it needs.",
    Fact.RISKS_SPACE: "That move uses up an empty column.",
    Fact.RISKS_LANDING: "That move changes which cards the reserve will cover.",
    Fact.RISKS_LOAD: "That move piles more cards on {0}, which has yet to reach its place.",
    Fact.DEAL_COVERS: "The reserve lands on {cards}, and covers them.",
    Fact.DEAL_FILLS_SPACE: "The reserve lands in an empty column, and uses it up.",
}

# For when the card that has to move is the parent itself.
_SHORTER = {
    Fact.UNDER_PARENT: "{0} needs {1}, but {1} sits on top of it.",
    Fact.WOULD_BE_UNDER_PARENT: "{0} needs {1}, but {1} would sit on top of it.",
}

# By the least share of the arrangements that the move survives.
_ODDS = {
    0.85: "You were unlucky with the face-down cards: it is nearly always safe.",
    0.6: "You were unlucky with the face-down cards: it is safe more often than not.",
    0.4: "It was a gamble on the face-down cards, and is safe about half the time.",
    0.15: "It was a gamble on the face-down cards, and the odds were against it.",
    0: "It was a long shot: the face-down cards rarely allow it.",
}
_FEWEST_FOR_ODDS = 10
_MOST_WAITS_TO_SEE = 2


def sentence(claim: Claim) -> str:
    names = [short_name(card) for card in claim.cards]
    is_shorter = claim.fact in _SHORTER and names[1] == names[2]
    return (_SHORTER if is_shorter else SENTENCES)[claim.fact].format(
        *names, cards=listed(names or [""])
    )


def told(explanation: Explanation) -> str:
    return " ".join(map(sentence, explanation))


def named_in(explanation: Explanation) -> list[Card]:
    return sorted({card for claim in explanation for card in claim.cards})


def judged(judgement: Judgement, explanation: Explanation, *, is_all_visible: bool) -> str:
    """Only a short knot counts as there to be seen. A dead end can lie many moves ahead."""
    if judgement.knot:
        is_plain = len(judgement.knot.cards) <= 2 * _MOST_WAITS_TO_SEE
        return f"{'You could have seen it.' if is_plain else 'It ties a knot.'} {told(explanation)}"
    if explanation and explanation[0].fact not in RISKS:
        return told(explanation)
    return f"{told(explanation)} {_chances(judgement, is_all_visible)}".strip()


def _chances(judgement: Judgement, is_all_visible: bool) -> str:
    tried, kept = judgement.tried, judgement.kept
    if judgement.blame is Blame.UNKNOWN:
        return "The solver could not tell whether luck played a part."
    if judgement.blame is Blame.HIDDEN:
        if tried < _FEWEST_FOR_ODDS and not judgement.is_exhaustive:
            return "It was a gamble on the face-down cards."
        return next(text for least, text in _ODDS.items() if kept >= least * tried)
    if is_all_visible:
        return "No card was face down, so luck played no part."
    if judgement.is_exhaustive:
        return "It loses however the face-down cards lie."
    return "The solver tried a sample of ways that the face-down cards could lie. It lost in all."
