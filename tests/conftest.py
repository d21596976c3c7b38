import os

import pytest
from hypothesis import settings

from scorpion_site.build_hook import compile_catalogues

pytest_plugins = ["tests.playing"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # once, and not in each of xdist's workers
        compile_catalogues()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("SCORPION_TEST_NO_SKIPS"):
        report.outcome = "failed"
    return report
