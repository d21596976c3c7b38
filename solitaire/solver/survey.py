"""Solving many deals, on several cores when that pays."""

import multiprocessing
import signal
import time
from collections import deque
from collections.abc import Generator, Iterable
from functools import partial
from itertools import islice
from multiprocessing.pool import AsyncResult
from typing import NamedTuple

import loky

from ..rules.deals import deal
from ..rules.variants import Variant
from .budget import Budget
from .levels import Level, grade
from .verdicts import Solution, Verdict, solve

_BATCH = 25  # deals to a message, as most are solved faster than they could be sent
_BATCHES_AHEAD = 16  # per worker, so that one hard deal leaves no core idle


class Finding(NamedTuple):
    seed: int
    solution: Solution
    seconds: float  # to solve it
    level: Level | None = None  # of a winnable deal, if it was asked for


def usable_cores() -> int:
    """Within this process's affinity, and its container's CPU quota."""
    return int(loky.cpu_count())


def survey(
    variant: Variant, seeds: Iterable[int], budget: Budget, workers: int = 1, graded: bool = False
) -> Generator[Finding, None, None]:
    """A finding for each seed, in order. Seeds are read lazily; closing this stops the workers."""
    examine = partial(_examine, variant, budget, graded)
    if workers == 1:
        yield from map(examine, seeds)
        return
    seeds = iter(seeds)
    with multiprocessing.get_context("spawn").Pool(workers, _leave_interrupts_to_parent) as pool:
        # Pool.imap would read all the seeds first, and there can be four billion.
        pending: deque[AsyncResult[list[Finding]]] = deque()
        while batch := list(islice(seeds, _BATCH)):
            pending.append(pool.map_async(examine, batch, chunksize=_BATCH))
            if len(pending) >= workers * _BATCHES_AHEAD:
                yield from pending.popleft().get()
        for result in pending:
            yield from result.get()


def _examine(variant: Variant, budget: Budget, graded: bool, seed: int) -> Finding:
    position = deal(variant, seed)
    started = time.perf_counter()
    solution = solve(position, budget)
    seconds = time.perf_counter() - started
    has_level = graded and solution.verdict is Verdict.WINNABLE
    return Finding(seed, solution, seconds, grade(variant, seed) if has_level else None)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
