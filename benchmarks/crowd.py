"""A crowd who each move every 2 s: alone, then beside each thing that could hold them up.

A move's time runs from when it was due, so a stalled server cannot hide by slowing the crowd down.
As often, a newcomer opens the table and asks for a hint. All share one address.
"""

import math
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice

from tests.support.client import NO_ANSWER, Answer, NotPlayedError, Player
from tests.support.databases import scratch_site
from tests.support.games import Deal, deals, winning_play
from tests.support.servers import Server, environment, serving
from tests.support.veterans import veteran as fill_veteran

from . import disturbances
from .disturbances import Work
from .harness import options, releases, timings, worker_megabytes

MOVE_EVERY = 2
# The solver settles the deals listed as unknown quickly. These use up its whole time.
HARDEST = [Deal("wasp", seed, []) for seed in (1455, 1684, 2114)]
LONGEST_HEAD_START = 40  # moves, so that the crowd is at every stage of a game


@dataclass
class Group:
    name: str
    clients: Sequence[Iterator[Answer]]
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    end: float = math.inf

    def follow_schedule(self, client: Iterator[Answer], due: float, over: threading.Event) -> None:
        # What was due before the end is still sent, however late.
        while not over.wait(max(0, due - time.perf_counter())) or due < self.end:
            try:
                next(client)
            except (*NO_ANSWER, NotPlayedError, StopIteration) as error:
                self.errors.append(repr(error))
            else:
                self.seconds.append(time.perf_counter() - due)
            due += MOVE_EVERY

    def report(self) -> None:
        if self.seconds:
            print(f"  {self.name:9} {timings(self.seconds)}  {len(self.errors)} errors")
        for what, times in Counter(self.errors).items():
            print(f"    {times} × {what}")


def run(server: Server, title: str, groups: Sequence[Group], work: Work, seconds: float) -> None:
    """The crowd plays for as long as the work lasts, and at least once round."""
    phases, start, over = random.Random(0), time.perf_counter() + 1, threading.Event()
    clients = [(group, client) for group in groups for client in group.clients]
    with ThreadPoolExecutor(len(clients) + 2) as pool:
        schedules = [
            pool.submit(group.follow_schedule, client, start + phases.uniform(0, MOVE_EVERY), over)
            for group, client in clients
        ]
        time.sleep(max(0, start - time.perf_counter()))
        working = [pool.submit(work, seconds), pool.submit(nothing, MOVE_EVERY)]
        try:
            megabytes = worker_megabytes(server)
            while wait(working, timeout=1).not_done:  # each look costs as much as a move
                megabytes = max(megabytes, worker_megabytes(server))
        finally:
            for group in groups:
                group.end = time.perf_counter()
            over.set()
    for schedule in schedules:
        schedule.result()
    print(f"{title} (largest worker and pool {megabytes:.0f} MB)")
    for group in groups:
        group.report()
    print(f"  {'beside':9} {working[0].result()}", flush=True)


def seated(port: int, seat: int) -> Iterator[Answer]:
    moves = winning_play(Player(port), seat)
    next(islice(moves, seat % LONGEST_HEAD_START, None))
    return moves


def newcomers(port: int) -> Iterator[Answer]:
    while True:
        player = Player(port)
        player.get("/")
        yield player.play("hint")


def nothing(seconds: float) -> str:
    time.sleep(seconds)
    return "nothing"


def cases(port: int, veteran: Callable[[], Player]) -> dict[str, Callable[[], Work]]:
    return {
        "alone": lambda: nothing,
        "searches": lambda: disturbances.searches(port, deals("unknown")),
        "hardest-searches": lambda: disturbances.searches(port, HARDEST),
        "stalled-uploads": lambda: disturbances.stalled_uploads(port),
        "sign-ups": lambda: disturbances.sign_ups(port),
        "hints": lambda: disturbances.hints(port),
        "stats": lambda: disturbances.visits(veteran(), "/stats/"),
        "download": lambda: disturbances.visits(veteran(), "/stats/records.csv"),
        "reset": lambda: disturbances.reset(veteran()),
    }


def main() -> None:
    names = list(cases(0, lambda: Player(0)))
    parser = options(__doc__, compares=True)
    parser.add_argument("--players", type=int, default=200, help="in the crowd")
    parser.add_argument("--workers", type=int, default=2, help="server processes")
    parser.add_argument("--seconds", type=float, default=30, help="for each case that has no end")
    parser.add_argument("--games", type=int, default=100_000, help="for stats, download and reset")
    parser.add_argument("--cases", nargs="+", choices=names, default=names, help="which to run")
    arguments = parser.parse_args()
    with ExitStack() as running:
        sides = []
        for release, command in releases(arguments.against).items():
            folder, settings = running.enter_context(scratch_site(arguments.postgresql))
            server = running.enter_context(
                serving(folder, workers=arguments.workers, settings=settings, command=command)
            )
            port, site = server.port, environment(folder, settings)
            crowd = [seated(port, seat) for seat in range(arguments.players)]
            manage = command[:-1]
            veteran = cache(partial(fill_veteran, port, site, arguments.games, manage))
            sides.append((release, server, crowd, cases(port, veteran)))
        for name in arguments.cases:
            for release, server, crowd, prepare in sides:
                groups = [Group("moves", crowd), Group("newcomers", [newcomers(server.port)])]
                run(
                    server, f"{name}, {release} release", groups, prepare[name](), arguments.seconds
                )


if __name__ == "__main__":
    main()
