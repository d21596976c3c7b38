"""Which positions can be won, and how. Imports only the standard library and the rules."""

from .budget import Budget
from .causes import explain_knot, explain_move
from .claims import RISKS, Claim, Explanation, Fact
from .finishing import finishing_line
from .hints import Drawback, Suggestion, advise, suggest
from .judging import CLEARLY_BETTER, Assessment, Blame, Judgement, judge
from .knots import Knot, find_knot
from .levels import Level, grade
from .purposes import purpose_of, reason_for
from .traps import Theme, flaw_of, theme_of
from .turning import Turning, last_winnable
from .verdicts import Solution, Verdict, solve
from .winnable_deals import GradedDeal, first_of_level, first_winnable

__all__ = [
    "CLEARLY_BETTER",
    "RISKS",
    "Assessment",
    "Blame",
    "Budget",
    "Claim",
    "Drawback",
    "Explanation",
    "Fact",
    "GradedDeal",
    "Judgement",
    "Knot",
    "Level",
    "Solution",
    "Suggestion",
    "Theme",
    "Turning",
    "Verdict",
    "advise",
    "explain_knot",
    "explain_move",
    "find_knot",
    "finishing_line",
    "first_of_level",
    "first_winnable",
    "flaw_of",
    "grade",
    "judge",
    "last_winnable",
    "purpose_of",
    "reason_for",
    "solve",
    "suggest",
    "theme_of",
]
