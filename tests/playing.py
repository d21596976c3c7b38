"""Fixtures for tests that play through the views."""

import pickle

import pytest

from solitaire.game import clock, pool
from tests.players import Player


@pytest.fixture(autouse=True)
def searches_in_this_process(request, monkeypatch):
    """Where a test's patches reach them, unless it is marked `real_pool`."""

    def run(search, seconds):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(search))()))

    if not request.node.get_closest_marker("real_pool"):
        monkeypatch.setattr(pool, "run", run)


@pytest.fixture
def player(db):
    return Player()


@pytest.fixture(params=[True, False], ids=["htmx", "forms"])
def anyone(request, db):
    """A player with JavaScript, then one without."""
    return Player(htmx=request.param)


@pytest.fixture
def wait(monkeypatch):
    """Stops the game's time at 15 January 2027, 08:00 UTC, and moves it on by some seconds."""
    now = [1_800_000_000_000]
    monkeypatch.setattr(clock, "now", lambda: now[0])

    def advance(seconds):
        now[0] += seconds * 1000

    return advance
