import pytest

from tests.players import Player


@pytest.fixture(autouse=True)
def _database(db):
    """Every view may use it."""


@pytest.fixture
def player():
    return Player()


@pytest.fixture(params=[True, False], ids=["htmx", "forms"])
def anyone(request):
    """A player with JavaScript, then one without."""
    return Player(htmx=request.param)


@pytest.fixture
def wait(monkeypatch):
    """Stops the game's time, and gives a function that moves it on by some seconds."""
    now = [1_800_000_000_000]
    for module in ("actions", "play", "advice"):
        monkeypatch.setattr(f"solitaire.views.{module}.now_ms", lambda: now[0])

    def advance(seconds):
        now[0] += seconds * 1000

    return advance
