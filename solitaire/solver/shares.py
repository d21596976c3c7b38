"""The share of deals that can be won, estimated from a sample of verdicts."""

import math
from collections import Counter
from statistics import NormalDist

from .verdicts import Verdict

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the usual formula, it holds near 0% and 100%."""
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    return max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0)


def summary(verdicts: Counter[Verdict]) -> str:
    total, won, unknown = verdicts.total(), verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN]
    low, high = wilson_interval(won, total)[0], wilson_interval(won + unknown, total)[1]
    counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict)
    text = (
        f"{total:,} deals: {counts}. "
        f"Winnable share {won / total:.1%} (95% interval {low:.1%} to {high:.1%})."
    )
    if unknown:
        text += " Unknown deals count as lost, except at the top of the interval."
    return text
