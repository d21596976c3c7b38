"""Daily deals, past and future, are the seeds that `first_of_level` takes from a list.

A search that spends its positions differently would take other seeds near the limit.
"""

from datetime import date

import pytest

from solitaire.game import dealer
from solitaire.rules.variants import VARIANTS
from solitaire.solver import first_winnable
from tests.solver.reference import NO_HURRY, each_variant_slowly, winnable_seeds

DAYS = [
    *("2026-01-01", "2026-07-14", "2026-12-25", "2027-01-03"),  # of any level
    *("2027-01-04", "2028-03-01", "2035-06-02"),  # Gentle, Medium and Hard
]
DAILY_SEEDS = {
    "scorpion": [161252, 416798, 865173, 926087, 735772, 583566, 820062],
    "wasp": [388357, 957366, 695011, 171367, 905797, 349717, 824261],
    "easy": [18644, 938436, 58421, 275134, 873930, 475363, 825914],
    "wasp2": [88565, 405980, 920968, 546743, 156925, 380709, 645017],
    "mice": [975645, 729664, 917028, 570903, 208673, 311069, 848566],
}

# Among each variant's first winnable deals, those whose win takes too long to find.
LOOKED_AT = 130
PASSED_OVER = {
    "scorpion": [28, 514, 592],
    "wasp": [25, 42, 59, 65, 114, 125, 141],
    "easy": [28, 322, 592, 620],
    "wasp2": [],
    "mice": [289],
}


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_daily_deals_never_change(variant, monkeypatch):
    monkeypatch.setattr(dealer, "DEALING_SECONDS", NO_HURRY)
    seeds = [dealer.daily_deal(variant, date.fromisoformat(day)).seed for day in DAYS]
    assert variant.key in DAILY_SEEDS, f'Add "{variant.key}": {seeds} to DAILY_SEEDS.'
    assert seeds == DAILY_SEEDS[variant.key]


@each_variant_slowly
def test_the_same_winnable_deals_are_passed_over(variant):
    seeds = winnable_seeds(variant)[:LOOKED_AT]
    passed_over = [seed for seed in seeds if not first_winnable(variant, [seed], NO_HURRY)]
    assert passed_over == PASSED_OVER[variant.key]
