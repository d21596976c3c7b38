"""What an explanation says, as data that a test can hold against the position."""

from enum import StrEnum, auto
from typing import NamedTuple

from ..rules.cards import Card


class Fact(StrEnum):
    """Each comment names the claim's cards, in order."""

    # What a move does.
    FINISHES_RUN = auto()
    TURNS_CARD = auto()
    EMPTIES_COLUMN = auto()
    FREES = auto()  # the card that it uncovers
    LETS_ON = auto()  # a card that can then move, and its parent
    LEAVES_RESERVE = auto()
    SEATS_KING = auto()
    BUILDS_SUIT = auto()
    MOVES_LANDING = auto()  # the reserve will land on other cards
    UNCOVERS = auto()  # a card, though nothing can go on it yet
    DEALS = auto()

    # The waits of a knot, as the cards lie.
    COVERED = auto()  # a card, its parent, and the card that lies directly on that
    ON_HIDDEN_PARENT = auto()  # a card, and the face-down parent directly under it
    UNDER_PARENT = auto()  # a card, the parent on top of it, and the one card that can carry it off
    FACE_DOWN = auto()  # those of the knot's cards that are
    DEADLOCK = auto()  # the cards that wait for each other

    # What would hold after a move, however play went on.
    WOULD_BE_UNDER_PARENT = auto()  # as UNDER_PARENT, but only once the move is made
    WOULD_DEADLOCK = auto()  # as DEADLOCK
    BURIES = auto()  # as NEVER_PLACED, and it is the move that puts the parent on top
    NOTHING_TURNS = auto()
    TAKES_LAST_SPACE = auto()  # the card that does. No column is ever empty again.
    ONLY_MOVES = auto()  # all the cards that can ever move again, soonest first. None turns a card.
    NO_MOVES = auto()
    NEVER_PLACED = auto()  # a card that never gets onto its parent, and that parent

    # What a move puts at risk, which is no proof that it loses.
    RISKS_BURIAL = auto()  # a card, and its parent, which the move puts on top of it
    RISKS_LATER_BURIAL = auto()  # the same, once a third card has carried it onto a fourth
    RISKS_DIGGING = auto()  # the same, where that third card leaves to undo the move's own burial
    RISKS_SPACE = auto()  # the card that takes it
    RISKS_STALL = auto()  # the same. Without the reserve no card can then be turned.
    RISKS_HASTE = auto()  # a better way begins with another card, or the deal
    DEAL_COVERS = auto()  # the cards that the reserve lands on
    DEAL_BLOCKS = auto()  # a card that can move now, and its parent, which the reserve lands on
    DEAL_FILLS_SPACE = auto()

    # What a better way does instead.
    BETTER_FIRST = auto()  # the card that it begins with
    BETTER_DEALS = auto()  # it begins with the deal
    BETTER_ELSEWHERE = auto()  # the same card, which it begins by moving to another column
    BETTER_SAVES_SPACE = auto()
    BETTER_REGAINS_SPACE = auto()  # the card that takes the space. One can then be had again.
    BETTER_TURNS = auto()  # the card that takes the space turns one
    BETTER_LETS_ON = auto()  # a card that can move once the space is taken, and its parent
    BETTER_TAKER = auto()  # the card that takes the space
    BETTER_TAKER_TURNS = auto()  # the same, and it turns a card
    BETTER_TAKER_LETS_ON = auto()  # as BETTER_LETS_ON, then the card that takes the space


RISKS = frozenset(fact for fact in Fact if fact.name.startswith(("RISKS_", "DEAL_", "BETTER_")))


class Claim(NamedTuple):
    fact: Fact
    cards: tuple[Card, ...] = ()


Explanation = tuple[Claim, ...]
