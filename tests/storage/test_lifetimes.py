from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from solitaire.cookies import own
from solitaire.storage import pruning
from tests.players import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def prune_after(monkeypatch):
    def prune(delay):
        then = timezone.now() + delay
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda: then)
            pruning.prune()

    return prune


def test_a_crawler_leaves_nothing_for_a_day(client, prune_after):
    for path in ("/", "/?seed=4", "/?variant=wasp", "/daily/", "/stats/"):
        client.cookies.clear()
        client.get(path)
    assert Session.objects.exists()
    prune_after(timedelta(days=1, seconds=-pruning.INTERVAL_SECONDS))
    assert not Session.objects.exists()


def test_a_game_survives_a_year_away(prune_after):
    player = Player()
    player.open(4)
    cookie = player.play("2C-2").response.cookies[own("sessionid")]
    prune_after(timedelta(days=367))
    assert cookie["max-age"] > 367 * 24 * 60 * 60
    assert player.get("/").moves == 1
