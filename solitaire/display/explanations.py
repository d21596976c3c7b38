"""The solver's claims, each as a sentence."""

from django.utils.translation import gettext_lazy as _

from ..rules.cards import Card, short_name
from ..solver import Claim, Explanation, Fact
from .card_names import with_cards
from .words import listed

# The blanks for a claim's cards, in order. `cards` is all of them.
_BLANKS = ("card", "parent", "blocker", "home")
SENTENCES = {
    # Translators: Each "It" is the move that Hint or the solver has just named.
    Fact.FINISHES_RUN: _("It finishes a run."),
    Fact.TURNS_CARD: _("It turns a card."),
    Fact.EMPTIES_COLUMN: _("It empties a column."),
    Fact.FREES: _("It frees {card}."),
    Fact.LETS_ON: _("It lets {card} go on {parent}."),
    Fact.LEAVES_RESERVE: _("It brings a reserve card into play."),
    Fact.SEATS_KING: _("It gives the King a column."),
    Fact.BUILDS_SUIT: _("It builds the suit."),
    Fact.MOVES_LANDING: _("It changes which cards the reserve will cover."),
    Fact.UNCOVERS: _("It uncovers {card}."),
    Fact.DEALS: _("It brings new cards into play."),
    Fact.COVERED: _("{card} needs {parent}, but {blocker} covers it."),
    Fact.ON_HIDDEN_PARENT: _(
        "{card} lies on {parent}, which is face down and is its only place, so it can never move."
    ),
    Fact.UNDER_PARENT: _(
        "{card} needs {parent}, but {parent} sits on top of it until {blocker} moves."
    ),
    # Translators: One card or more.
    Fact.FACE_DOWN: _("Face down: {cards}."),
    # Translators: Two cards or more.
    Fact.DEADLOCK: _("So {cards} wait for each other for ever."),
    Fact.WOULD_BE_UNDER_PARENT: _(
        "{card} needs {parent}, but {parent} would sit on top of it until {blocker} moves."
    ),
    Fact.WOULD_DEADLOCK: _("So {cards} would wait for each other for ever."),
    Fact.BURIES: _(
        "That move buries {card} under {parent}, the card that it needs. "
        "No later move could put {card} on {parent}."
    ),
    Fact.NOTHING_TURNS: _("After that move, no order of play would turn up another card."),
    Fact.TAKES_LAST_SPACE: _("That move gives the last empty column to {card}."),
    # Translators: One card or more.
    Fact.ONLY_MOVES: _("After that only {cards} could move, and no card would turn up."),
    Fact.NO_MOVES: _("No move would be left."),
    Fact.NEVER_PLACED: _("After that move, no order of play could put {card} on {parent}."),
    Fact.RISKS_BURIAL: _("That move buries {card} under {parent}, the card that it needs."),
    Fact.RISKS_SPACE: _("That move spends an empty column on {card}."),
    Fact.RISKS_LATER_BURIAL: _(
        "That move makes trouble later: {blocker} has to go on {home}, "
        "and would then bury {card} under {parent}, the card that it needs."
    ),
    Fact.RISKS_DIGGING: _(
        "{blocker} can leave for {home}, but that way may bury {card} under {parent}."
    ),
    Fact.RISKS_STALL: _(
        "That move spends an empty column on {card}, and opens no way to a face-down card."
    ),
    Fact.RISKS_HASTE: _("That move comes too soon."),
    Fact.DEAL_COVERS: _("The reserve lands on {cards}, and covers them."),
    Fact.DEAL_BLOCKS: _("The reserve would cover {parent}, which {card} needs."),
    Fact.DEAL_FILLS_SPACE: _("The reserve lands in an empty column, and uses it up."),
    Fact.BETTER_FIRST: _("A safer way begins with {card}."),
    Fact.BETTER_DEALS: _("Here it is safer to deal the reserve instead."),
    Fact.BETTER_ELSEWHERE: _("Another column is a better place for {card}."),
    Fact.BETTER_SAVES_SPACE: _("A safer way leaves that column empty for now."),
    Fact.BETTER_REGAINS_SPACE: _("With {card} there, you could win an empty column back."),
    Fact.BETTER_TURNS: _("The column is better used to turn up a card."),
    Fact.BETTER_LETS_ON: _("The column is better used to let {card} go on {parent}."),
    Fact.BETTER_TAKER: _("The column is better given to {card}."),
    Fact.BETTER_TAKER_TURNS: _("The column is better given to {card}, to turn up a card."),
    Fact.BETTER_TAKER_LETS_ON: _(
        "The column is better given to {blocker}, to let {card} go on {parent}."
    ),
}

# For when the card that has to move is the parent itself.
_SHORTER = {
    Fact.UNDER_PARENT: _("{card} needs {parent}, but {parent} sits on top of it."),
    Fact.WOULD_BE_UNDER_PARENT: _("{card} needs {parent}, but {parent} would sit on top of it."),
}


def sentence(claim: Claim) -> str:
    is_shorter = claim.fact in _SHORTER and claim.cards[1] == claim.cards[2]
    return fill_cards(str((_SHORTER if is_shorter else SENTENCES)[claim.fact]), claim)


def fill_cards(pattern: str, claim: Claim) -> str:
    names = dict(zip(_BLANKS, map(short_name, claim.cards), strict=False))
    return with_cards(pattern, claim.cards, listed).format_map(names)


def told(explanation: Explanation) -> str:
    return " ".join(map(sentence, explanation))


def named_in(explanation: Explanation) -> list[Card]:
    return sorted({card for claim in explanation for card in claim.cards})
