"""What the benchmarks share: their options, a scratch server, and how figures are printed."""

import math
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import psutil

from tests.support.databases import scratch_site
from tests.support.servers import SERVE, Server, serving


def options(description: str | None, *, compares: bool = False) -> ArgumentParser:
    parser = ArgumentParser(description=description, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument(
        "--postgresql",
        metavar="URL",
        default="",
        help="make a scratch database on this PostgreSQL server, rather than using SQLite",
    )
    if compares:
        parser.add_argument("--against", metavar="SCORPION", help="another release's command")
    return parser


def releases(against: str | None) -> dict[str, Sequence[str]]:
    """Returns the `serve` command of this release, and of the other one if there is one."""
    return {"this": SERVE} | ({"other": (against, "serve")} if against else {})


@contextmanager
def scratch_server(postgresql_url: str, command: Sequence[str] = SERVE) -> Iterator[Server]:
    with (
        scratch_site(postgresql_url) as (folder, settings),
        serving(folder, settings=settings, command=command) as server,
    ):
        yield server


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def timings(seconds: Sequence[float], counted: str = "requests") -> str:
    figures = {
        "mean": sum(seconds) / len(seconds),
        "p50": percentile(seconds, 50),
        "p99": percentile(seconds, 99),
        "max": max(seconds),
    }
    shown = "  ".join(f"{name} {value * 1000:6.2f}" for name, value in figures.items())
    return f"{shown} ms  ({len(seconds):,} {counted})"


def ratios(seconds: Sequence[float], baseline: Sequence[float]) -> str:
    by_mean = (sum(seconds) / len(seconds)) / (sum(baseline) / len(baseline))
    by_median = percentile(seconds, 50) / percentile(baseline, 50)
    return f"{by_mean:.2f}× by mean, {by_median:.2f}× by p50"


def worker_megabytes(server: Server) -> float:
    """Returns the resident memory of the largest worker and its pool. Shared pages count twice."""
    families = [[worker, *worker.children()] for worker in server.workers]
    return max(sum(each.memory_info().rss for each in family) for family in families) / 1e6


def cpu_seconds(server: Server) -> float:
    """Returns the user and system time of all the server's processes, with those that ended."""
    main, seconds = psutil.Process(server.process.pid), 0.0
    for process in (main, *main.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds
