from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def set_clock(monkeypatch):
    """Stops the clock, and gives a function that sets it that far from the true time."""
    true_time = timezone.now()

    def set_off_by(error):
        monkeypatch.setattr(timezone, "now", lambda: true_time + error)

    set_off_by(timedelta(0))
    return set_off_by
