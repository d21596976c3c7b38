"""Which positions can be won, and how. Imports only the standard library and the rules."""

from .budget import Budget
from .finishing import finishing_line
from .hints import suggest
from .knots import Knot, find_knot
from .turning import Turning, last_winnable
from .verdicts import Solution, Verdict, solve
from .winnable_deals import first_winnable

__all__ = [
    "Budget",
    "Knot",
    "Solution",
    "Turning",
    "Verdict",
    "find_knot",
    "finishing_line",
    "first_winnable",
    "last_winnable",
    "solve",
    "suggest",
]
