"""The CPU time of calls within this process."""

import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from .harness import percentile

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: list[float] = []

    def timed(self, call: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        def timed_call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            started = time.process_time()
            result = call(*args, **kwargs)
            self.seconds.append(time.process_time() - started)
            return result

        return timed_call

    def __str__(self) -> str:
        marks = {"median": 50, "p95": 95, "max": 100}
        return ", ".join(
            f"{name} {percentile(self.seconds, percent) * 1000:.2f} ms"
            for name, percent in marks.items()
        )
