"""What came of an action, as data. Only `display` turns these into words."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ..rules.cards import Card
from ..rules.position import Move, Objection
from ..solver import Assessment, Explanation, Suggestion, Theme, Verdict
from .game import Line


class Obstacle(StrEnum):
    """Why an action was refused, where it is not for the rules to say."""

    WON = auto()
    MOVE_LIMIT = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NOT_AN_ACTION = auto()
    NOT_A_CARD = auto()
    NOT_A_COLUMN = auto()
    NO_MOVES_TO_LIST = auto()
    CARDS_UNSEEN = auto()
    NO_CERTAIN_WIN = auto()
    NOT_RESUMABLE = auto()


class Mishap(StrEnum):
    """Why the table is not as the player left it."""

    BEHIND = auto()  # the game has moved on since the board was drawn
    GONE = auto()  # the board's game is not this player's any more
    SIGNED_OUT = auto()  # the same, but signing in may bring it back
    STALE_PAGE = auto()
    RESTORED = auto()  # a damaged save, from its row
    DAMAGED = auto()
    PASSWORD_CHANGED = auto()
    ACCOUNT_CLOSED = auto()
    RESET = auto()  # another device deleted the records, and this table's game with them


class Progress(StrEnum):
    """How far a try that can still be won has got past an unsolved review's turning point."""

    PUT_OFF = auto()  # the losing move can still be made, and still loses
    UNDER_WAY = auto()
    SOLVED = auto()


@dataclass(frozen=True, slots=True)
class Reached:
    """What a move that can still win has achieved in an unsolved review."""

    progress: Progress
    still_loses: Move | None = None  # the losing move, as it could be made now
    theme: Theme | None = None  # of the mistake whose review has just been solved


@dataclass(frozen=True, slots=True)
class Quiet:
    """There is nothing to say."""


@dataclass(frozen=True, slots=True)
class Refused:
    reason: Objection | Obstacle
    card: Card | None = None
    column: int | None = None
    typed: str = ""


@dataclass(frozen=True, slots=True)
class Misspelt:
    """The sheet's form."""

    problem: str
    text: str  # that could not be read
    typed: dict[str, str]  # the fields to show again


@dataclass(frozen=True, slots=True)
class Moved:
    """The move is the last one played."""


@dataclass(frozen=True, slots=True)
class Undone:
    """The move is the first of the redo line."""


@dataclass(frozen=True, slots=True)
class Restarted:
    pass


@dataclass(frozen=True, slots=True)
class Listed:
    columns: list[int]


@dataclass(frozen=True, slots=True)
class Arrived:
    """A game came to the table."""

    is_new: bool
    way_back: str = ""  # the key of the started game that it displaced, or of the earlier attempt
    lost_a_game: bool = False  # the displaced game was left by New game
    had_run_out: bool = False  # of moves, so only a win will change its result
    from_friend: bool = False
    has_earlier_attempt: bool = False
    won_before_in: int | None = None  # seconds, for a daily deal


@dataclass(frozen=True, slots=True)
class SignedIn:
    way_back: str = ""  # the key of a game in progress, besides the one that opens


@dataclass(frozen=True, slots=True)
class SignedOut:
    pass


@dataclass(frozen=True, slots=True)
class Warned:
    """The solver was not asked yet: the player should first know what it does to the record."""

    is_of_rewind: bool = False


@dataclass(frozen=True, slots=True)
class Hinted:
    suggestion: Suggestion


@dataclass(frozen=True, slots=True)
class Finished:
    line: Line


@dataclass(frozen=True, slots=True)
class Assessed:
    """The solver's verdict on the position."""

    verdict: Verdict
    proof: Line  # from the deal, for the game to keep
    explanation: Explanation = ()
    is_faultless: bool = False  # the question was where it went wrong


@dataclass(frozen=True, slots=True)
class Tried:
    """The solver's verdict on where the player has got to in a review."""

    verdict: Verdict
    proof: Line
    is_move: bool  # rather than Undo or Restart
    reached: Reached | None = None


@dataclass(frozen=True, slots=True)
class Guided:
    """The next move of a win, perhaps after playing the one before it, or after going back."""

    played: Move | None
    next: Move | None
    proof: Line
    cursor: int | None = None  # to go back to
    reached: Reached | None = None


@dataclass(frozen=True, slots=True)
class Rewound:
    """To the last position that the solver could win."""

    cursor: int
    move: Move  # that was made there
    assessment: Assessment | None  # None unless that move is proved to lose
    proof: Line
    explanation: Explanation = ()
    is_try: bool = False  # at bettering the move that lost the game


@dataclass(frozen=True, slots=True)
class NeverWinnable:
    is_proved: bool
    explanation: Explanation = ()


SolverAnswer = Assessed | Tried | Guided | Rewound | NeverWinnable
Advice = SolverAnswer | Hinted | Finished | Refused
Played = Moved | Undone | Restarted
Visit = Arrived | SignedIn | SignedOut
Event = Advice | Played | Visit | Mishap | Quiet | Misspelt | Listed | Warned
