"""Which positions can be won, and how. Imports only the standard library and the rules."""

from .blame import Blame, Judgement, judge
from .budget import Budget
from .causes import explain_knot, explain_move
from .claims import RISKS, Claim, Explanation, Fact
from .finishing import finishing_line
from .hints import Suggestion, advise, suggest
from .knots import Knot, find_knot
from .levels import Level, grade
from .purposes import purpose_of
from .turning import Turning, last_winnable
from .verdicts import Solution, Verdict, solve
from .winnable_deals import GradedDeal, first_of_level, first_winnable

__all__ = [
    "RISKS",
    "Blame",
    "Budget",
    "Claim",
    "Explanation",
    "Fact",
    "GradedDeal",
    "Judgement",
    "Knot",
    "Level",
    "Solution",
    "Suggestion",
    "Turning",
    "Verdict",
    "advise",
    "explain_knot",
    "explain_move",
    "find_knot",
    "finishing_line",
    "first_of_level",
    "first_winnable",
    "grade",
    "judge",
    "last_winnable",
    "purpose_of",
    "solve",
    "suggest",
]
