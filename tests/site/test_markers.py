"""Whatever plain `pytest` leaves out, `.ci/run` runs."""

import re

from tests.conftest import MARKED_FOLDERS
from tests.support.servers import CHECKOUT


def test_ci_runs_each_marker_that_is_left_out_by_default(pytestconfig):
    options = pytestconfig.getini("addopts")
    left_out = re.fullmatch(r"not \((.*)\)", options[options.index("-m") + 1])[1].split(" or ")
    script = (CHECKOUT / ".ci/run").read_text()

    run = re.findall(r"^\.venv/bin/pytest(?: -n0)?(?: -m (\w+))?$", script, re.MULTILINE)

    assert sorted(run) == sorted(["", *left_out])
    assert set(MARKED_FOLDERS) <= set(left_out)
