"""The time from `scorpion serve` to a healthy answer: on a new site, then on the same one again."""

import time
from pathlib import Path
from statistics import median

from tests.support.databases import scratch_site
from tests.support.servers import serving

from .harness import options


def seconds_to_start(folder: Path, settings: dict[str, str], workers: int) -> float:
    began = time.perf_counter()
    with serving(folder, workers=workers, settings=settings):
        return time.perf_counter() - began


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--workers", type=int, default=2, help="server processes")
    parser.add_argument("--repeats", type=int, default=5, help="new sites")
    arguments = parser.parse_args()
    seconds: dict[str, list[float]] = {"first start": [], "restart": []}
    for _ in range(arguments.repeats):
        with scratch_site(arguments.postgresql) as (folder, settings):
            for taken in seconds.values():
                taken.append(seconds_to_start(folder, settings, arguments.workers))
    for name, taken in seconds.items():
        print(f"{name:11}  median {median(taken):.2f} s  max {max(taken):.2f} s")


if __name__ == "__main__":
    main()
