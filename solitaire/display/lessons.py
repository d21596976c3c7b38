"""The rules page's lessons, each with a picture from a real deal of Scorpion.

`benchmarks/strategy.py` measures their advice. No picture is from a puzzle, which it would spoil.
"""

from dataclasses import dataclass
from functools import cached_property

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..rules.cards import short_name
from ..rules.deals import deal
from ..rules.notation import parse_line, parse_move
from ..rules.position import DEAL, Position
from ..rules.variants import SCORPION
from ..solver import Theme
from .advice import LOSES
from .layout import Column, lay_out
from .marks import marks_of
from .notice import Notice
from .puzzles import spoiled


@dataclass(frozen=True)
class StrategyLesson:
    theme: Theme
    title: Promise
    text: Promise
    seed: int
    moves: str
    wrong: str  # the move that it warns of
    numbers: tuple[int, ...]  # of the columns in its picture
    right: str = ""  # a move that turns a card, to set beside it

    @cached_property
    def position(self) -> Position:
        return deal(SCORPION, self.seed).after(parse_line(self.moves))

    @property
    def columns(self) -> list[Column]:
        position = self.position
        named = spoiled(position, parse_move(self.wrong)).knot
        marks = marks_of(position, Notice(blamed=self.wrong, hint=self.right, knot=named))
        columns = lay_out(position, marks, playable=False).columns
        return [columns[number - 1] for number in self.numbers]

    @property
    def caption(self) -> str:
        position, wrong = self.position, parse_move(self.wrong)
        why = spoiled(position, wrong).why
        if self.right:
            card = short_name(parse_move(self.right).card)
            why += " " + gettext("Moving {card} there turns a card.").format(card=card)
        return why if wrong == DEAL else f"{LOSES.of(position, wrong)} {why}"


LESSONS = (
    StrategyLesson(
        Theme.BURIAL,
        _("Don’t bury a card without a way out"),
        _(
            "Each card needs the next higher of its suit. If a move lays that one somewhere on "
            "top of it, it is stuck until a card between them moves away. "
            "Many burials do no harm, but find the way out before you make one."
        ),
        seed=8221,
        moves="3C-2 AD-6 9C-2 5S-1 6S-2 QH-2 2H-4 6D-5 3H-2 QS-4 4S-2 7C-7 4H-3 2D-6 5H-5 "
        "deal QD-5",
        wrong="6C-7",
        numbers=(3, 7),
    ),
    StrategyLesson(
        Theme.KNOT,
        _("Look for knots"),
        _(
            "When you bury a card, ask which card would free it, and what that one is waiting for. "
            "If the answer leads back to the buried card, none of them can ever move."
        ),
        seed=4564,
        moves="TC-6 TS-7 6H-5 KH-6 2D-1 JH-2 5C-1 2C-3 QC-1 QH-6 7D-5",
        wrong="5D-7",
        numbers=(5, 7),
    ),
    StrategyLesson(
        Theme.SPACE,
        _("Give an empty column to the right King"),
        _(
            "A King keeps its column until its run is finished. "
            "Choose one whose leaving turns a card or opens a new move, and let the others wait."
        ),
        seed=214,
        moves="8D-7 7C-6 3S-5 2D-6 5H-3 KD-6 QH-5 QC-4 JC-4 TH-6 TC-4 6S-2 AH-2 deal 3H-3 AC-3 "
        "TD-1 9D-1 AS-3 JH-5 QS-7 JS-7 6C-6",
        wrong="KS-5",
        numbers=(4, 5, 7),
        right="KC-5",
    ),
    StrategyLesson(
        Theme.RESERVE,
        _("Keep the reserve until you are stuck"),
        _(
            "It covers the first three columns, and whatever could have gone there has to wait. "
            "In our simulations, dealing it at once halved the wins."
        ),
        seed=130,
        moves="",
        wrong="deal",
        numbers=(1, 2, 3),
    ),
)
