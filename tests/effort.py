import pytest


def then_slow(first, *others):
    """Parameters of which only the first is in the default run."""
    return [first, *(pytest.param(other, marks=pytest.mark.slow) for other in others)]
