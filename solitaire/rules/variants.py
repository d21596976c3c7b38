"""The games of the Scorpion family, as data."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import DECK, KING, Card, rank_of

MOST_COLUMNS = 10  # one digit names each


class Reserve(StrEnum):
    DEALT = "dealt"  # face down, until it is dealt onto the first columns
    OPEN = "open"  # face up, and each card moves by itself


@dataclass(frozen=True, slots=True)
class Variant:
    """The deck is shared evenly among the columns, and what is left over is the reserve."""

    key: str
    name: str
    menu_label: str
    face_down: tuple[int, ...]  # cards dealt face down, with an entry for every column
    kings_only: bool  # whether only a King may take an empty column
    reserve: Reserve = Reserve.DEALT

    def __post_init__(self) -> None:
        if not 1 < self.columns <= MOST_COLUMNS:
            raise ValueError(f"a variant has 2 to {MOST_COLUMNS} columns, not {self.columns}")
        if not all(0 <= count < self.column_length for count in self.face_down):
            raise ValueError("each column of a variant ends with a face-up card")

    @property
    def columns(self) -> int:
        return len(self.face_down)

    @property
    def column_length(self) -> int:
        return len(DECK) // self.columns

    @property
    def hidden_cards(self) -> int:
        return sum(self.face_down)

    @property
    def reserve_size(self) -> int:
        return len(DECK) % self.columns

    @property
    def has_open_reserve(self) -> bool:
        return self.reserve is Reserve.OPEN

    def takes_empty_column(self, card: Card) -> bool:
        return not self.kings_only or rank_of(card) == KING


SCORPION = Variant("scorpion", "Scorpion", "Scorpion (King only)", (3, 3, 3, 3, 0, 0, 0), True)
WASP = Variant("wasp", "Wasp", "Wasp (any card)", (3, 3, 3, 3, 0, 0, 0), False)
EASY = Variant("easy", "Easy Scorpion", "Easy Scorpion", (3, 3, 3, 0, 0, 0, 0), True)
WASP_II = Variant("wasp2", "Wasp II", "Wasp II", (3, 3, 3, 0, 0, 0, 0), False)
MICE = Variant(
    "mice", "Three Blind Mice", "Three Blind Mice", (0,) * 7 + (3, 3, 3), True, Reserve.OPEN
)

VARIANTS = {variant.key: variant for variant in (SCORPION, WASP, EASY, WASP_II, MICE)}
