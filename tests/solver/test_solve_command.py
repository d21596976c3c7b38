import json
import signal
import subprocess
from collections import Counter
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import SCORPION, VARIANTS, WASP
from solitaire.solver import Budget, Verdict, grade
from solitaire.solver.shares import summary, wilson_interval
from solitaire.solver.survey import survey
from tests.cases import VERDICTS
from tests.support.servers import MANAGE


def run(*arguments):
    """Standard output and error. No test here may use the database, so nor may the command."""
    out, err = StringIO(), StringIO()
    call_command("solve", "--budget", "600", *arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_json_has_a_line_for_each_deal_in_the_order_given():
    out, err = run("--json", "--variant", "Wasp", "14", "#4", "10-12", "4")
    rows = [json.loads(line) for line in out.splitlines()]
    assert [row["seed"] for row in rows] == [14, 4, 10, 11, 12, 4]
    for row in rows:
        assert list(row) == ["variant", "seed", "verdict", "moves", "seconds"]
        assert (row["variant"], row["verdict"]) == (
            "wasp",
            VERDICTS["wasp", row["seed"]]["verdict"],
        )
        end = deal(WASP, row["seed"]).after(parse_line(" ".join(row["moves"])))
        assert end.is_won == (row["verdict"] == "winnable")
    assert err.startswith("Wasp, 6 deals: ")


def test_text_gives_the_line_or_the_knot():
    won, lost = run("4", "10")[0].splitlines()
    assert won.startswith("Scorpion #4: winnable")
    assert deal(SCORPION, 4).after(parse_line(won.rpartition(": ")[2])).is_won
    assert lost.endswith("6♠ lies on 3♥ and 2♥ lies on 7♠, so neither can ever move.")


@pytest.mark.parametrize(("name", "key"), [("Wasp II", "wasp2"), ("three-blind-mice", "mice")])
def test_levels_are_given_for_winnable_deals(name, key):
    rows = [
        json.loads(line)
        for line in run("--json", "--level", "--variant", name, "1-8")[0].splitlines()
    ]
    lines = run("--level", "--variant", name, "1-8")[0].splitlines()
    for seed, row, line in zip(range(1, 9), rows, lines, strict=True):
        assert (row["variant"], row["verdict"]) == (key, VERDICTS[key, seed]["verdict"])
        level = grade(VARIANTS[key], seed) if row["moves"] else None
        assert row["level"] == level
        assert (f": winnable, {level.title()} (" if level else ": unwinnable (") in line


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["20-10"], "runs backwards"),
        (["4", "abc"], "not a deal number"),
        (["-1"], "not a deal number"),
        (["4-"], "not a deal number"),
        (["1-2-3"], "not a deal number"),
        ([""], "not a deal number"),
        (["1-4294967296"], "too large"),
        (["--variant", "spider", "4"], "not a variant"),
        *[(["--budget", text, "4"], "above 0") for text in ["0", "-1", "nan", "inf", "soon"]],
    ],
)
def test_bad_input_is_refused_in_one_line(arguments, complaint):
    with pytest.raises(CommandError, match=complaint) as refusal:
        run(*arguments)
    assert "\n" not in str(refusal.value)


@pytest.mark.processes
def test_workers_find_what_one_process_does():
    def solutions(workers):
        findings = survey(SCORPION, range(850), Budget(positions=200), workers, graded=True)
        return [(finding.seed, finding.solution, finding.level) for finding in findings]

    assert solutions(workers=2) == solutions(workers=1)


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda run: run.stdout.close(), 0), (lambda run: run.send_signal(signal.SIGINT), 130)],
    ids=["head", "ctrl-c"],
)
@pytest.mark.processes
def test_every_deal_starts_at_once_and_stops_cleanly(stop, status, tmp_path, monkeypatch):
    monkeypatch.setenv("SCORPION_DATA_DIR", str(tmp_path))
    with subprocess.Popen(
        [*MANAGE, "solve", "--json", "0-4294967295"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert json.loads(process.stdout.readline())["seed"] == 0
        stop(process)
        assert b"Error" not in process.stderr.read()
        assert process.wait(60) == status


def test_the_interval_is_wilsons():
    assert wilson_interval(127, 1000) == pytest.approx((0.1078, 0.1491), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_unknown_deals_widen_the_interval_upwards():
    decided = summary(Counter({Verdict.WINNABLE: 50, Verdict.UNWINNABLE: 50}))
    assert decided.endswith("Winnable share 50.0% (95% interval 40.4% to 59.6%).")
    open_ended = summary(Counter({Verdict.WINNABLE: 50, Verdict.UNKNOWN: 50}))
    assert "50.0% (95% interval 40.4% to 100.0%). Unknown deals count as lost" in open_ended
