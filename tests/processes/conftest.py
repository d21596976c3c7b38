from contextlib import contextmanager

import pytest

from tests.processes.sites import Site
from tests.settings import POSTGRESQL_URL
from tests.support.client import Player
from tests.support.databases import scratch_site


@contextmanager
def _empty_site():
    with scratch_site(POSTGRESQL_URL) as (folder, settings):
        yield Site(folder, settings)


@pytest.fixture
def empty_site():
    with _empty_site() as site:
        yield site


@pytest.fixture(scope="package")
def site():
    """Shared, because starting servers is most of what these tests cost."""
    with _empty_site() as site:
        yield site


@pytest.fixture(scope="package")
def server(site):
    with site.serving(workers=2) as server:
        yield server


@pytest.fixture(scope="package")
def second_server(site, server):
    with site.serving() as second:
        yield second


@pytest.fixture
def player(server):
    """At the first position of the deal that LINE wins."""
    player = Player(server.port)
    player.open("scorpion", 4)
    return player
