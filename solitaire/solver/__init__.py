"""Which positions can be won, and how. Imports only the standard library and the rules."""

from .blame import Blame, Judgement, judge
from .budget import Budget
from .finishing import finishing_line
from .hints import Suggestion, advise, suggest
from .knots import Knot, find_knot
from .levels import Level, grade
from .turning import Turning, last_winnable
from .verdicts import Solution, Verdict, solve
from .winnable_deals import GradedDeal, first_of_level, first_winnable

__all__ = [
    "Blame",
    "Budget",
    "GradedDeal",
    "Judgement",
    "Knot",
    "Level",
    "Solution",
    "Suggestion",
    "Turning",
    "Verdict",
    "advise",
    "find_knot",
    "finishing_line",
    "first_of_level",
    "first_winnable",
    "grade",
    "judge",
    "last_winnable",
    "solve",
    "suggest",
]
