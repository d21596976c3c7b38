import gc
import os
from pathlib import Path

import pytest
from django.template import Template
from hypothesis import settings

from scorpion_site.build_hook import compile_catalogues

pytest_plugins = ["tests.fields", "tests.playing"]

TESTS = Path(__file__).parent
# A test in one of these folders gets its name as a marker, unless it has one of OWN_MARKERS.
MARKED_FOLDERS = ("browser", "processes", "recipes", "scripts")
OWN_MARKERS = ("smoke", "slow", "other_browsers")

_plain_render = Template._render

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # once, and not in each of xdist's workers
        compile_catalogues()


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        folder = item.path.relative_to(TESTS).parts[0]
        if folder in MARKED_FOLDERS and not any(map(item.get_closest_marker, OWN_MARKERS)):
            item.add_marker(folder)


def pytest_collection_finish():
    """Keeps the garbage collector from walking the loaded modules and tests again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def templates_are_not_recorded(django_test_environment):
    """Django's test set-up copies the context of every template for `response.context`."""
    Template._render = _plain_render


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("SCORPION_TEST_NO_SKIPS"):
        report.outcome = "failed"
    return report
