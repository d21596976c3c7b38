"""Fixtures for tests that play through the views."""

import pickle
from collections import Counter
from threading import Thread

import pytest
from django.utils import translation

from solitaire.background import pool
from solitaire.game import adviser, clock, dealer, reviewing
from solitaire.solver import Judgement
from tests.players import Player

_found, _answers = {}, {}


class ThreadInPlace(Thread):
    start = Thread.run


@pytest.fixture(autouse=True)
def searches_in_this_process(request, monkeypatch):
    """Where a test's patches reach them, unless it is marked `real_pool`."""

    def run(search, seconds):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(search))()))

    if not request.node.get_closest_marker("real_pool"):
        monkeypatch.setattr(pool, "run", run)


@pytest.fixture(autouse=True)
def deals_found_once(monkeypatch):
    """Finding a deal takes a search. A test's deals differ, and the next test reuses them."""
    find, dealt = dealer.first_of_level, Counter()

    def find_once(variant, level, seeds, seconds):
        if seeds.__name__ == "_daily_candidates":  # a day's deal is its own
            return find(variant, level, seeds, seconds)
        dealt[variant, level] += 1
        key = (variant, level, seconds, dealt[variant, level])
        _found[key] = _found.get(key) or find(variant, level, seeds, seconds)
        return _found[key]

    monkeypatch.setattr(dealer, "first_of_level", find_once)


@pytest.fixture(autouse=True)
def losses_explained_once(monkeypatch):
    """Many tests ask where the same lost game went wrong. A search that finished is reused."""

    def remember(module, name, is_finished):
        search = getattr(module, name)

        def search_once(*arguments):
            key = (name, repr(arguments[:-1]))  # the last is the time allowed
            answer = _answers.get(key) or search(*arguments)
            if is_finished(answer):
                _answers[key] = answer
            return answer

        monkeypatch.setattr(module, name, search_once)

    remember(adviser, "last_winnable", lambda turning: turning.certain)
    remember(reviewing, "judge", lambda found: found.judgement is not Judgement.UNKNOWN)


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture
def player(db):
    return Player()


@pytest.fixture(params=[True, False], ids=["htmx", "forms"])
def anyone(request, db):
    """A player with JavaScript, then one without."""
    return Player(htmx=request.param)


@pytest.fixture
def with_mail(settings, monkeypatch):
    """A mail is in `mailoutbox` by the time that its request is answered."""
    settings.MAIL_IS_SET_UP, settings.PUBLIC_ORIGIN = True, "http://testserver"
    monkeypatch.setattr("solitaire.accounts.reset_mail.Thread", ThreadInPlace)


@pytest.fixture
def wait(monkeypatch):
    """Stops the game's time at 15 January 2027, 08:00 UTC, and moves it on by some seconds."""
    now = [1_800_000_000_000]
    monkeypatch.setattr(clock, "now", lambda: now[0])

    def advance(seconds):
        now[0] += seconds * 1000

    return advance
