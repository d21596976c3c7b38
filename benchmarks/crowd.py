"""A crowd who each move every 2 s: alone, then beside each thing that could hold them up.

They send as the page does. A move's time runs from when it was made to the answer that confirms
it, so a slow server cannot hide by slowing the crowd down. Every 2 s a newcomer opens the table
and asks for a hint. All share one address.

The case "alone" runs in several rounds, and gives the server's CPU for a request. With --against
the two releases take turns in each round, because a machine's speed drifts.
"""

import random
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count, takewhile

from tests.support.client import Player
from tests.support.databases import scratch_site
from tests.support.games import Deal, deals
from tests.support.servers import Server, environment, serving
from tests.support.veterans import veteran

from . import disturbances
from .crowd_players import MOVE_EVERY, Period, Regular, Tally, newcomer
from .disturbances import Work
from .harness import cpu_seconds, options, percentile, releases, timings, worker_megabytes

# The solver settles the deals listed as unknown quickly. These use up its whole time.
HARDEST = [Deal("wasp", seed, []) for seed in (1455, 1684, 2114)]
SEATED_AT_ONCE = 4
WARM_UP_SECONDS = 4
MOST_NEWCOMERS = 64  # at once
MOST_PLAYERS = 3800  # one worker may get every connection, and it holds 4,096
FILES_BESIDE_PLAYERS = 512  # a server reserves 256, and newcomers and disturbances need some


@dataclass(frozen=True)
class Release:
    name: str
    server: Server
    crowd: Sequence[Regular]
    veteran: Callable[[], Player]


@dataclass
class Result:
    """What was measured in one round, or in several together."""

    moves: Tally = field(default_factory=Tally)
    newcomers: Tally = field(default_factory=Tally)
    server_cpu: float = 0
    client_cpu: float = 0
    megabytes: float = 0
    beside: str = ""

    @property
    def requests(self) -> int:
        return self.moves.requests + self.newcomers.requests

    @property
    def cpu_per_request(self) -> float:
        return self.server_cpu / self.requests

    @property
    def cpu_per_move(self) -> float:
        return self.server_cpu / len(self.moves.seconds)

    def add(self, other: "Result") -> None:
        self.moves.add(other.moves)
        self.newcomers.add(other.newcomers)
        self.server_cpu += other.server_cpu
        self.client_cpu += other.client_cpu
        self.megabytes = max(self.megabytes, other.megabytes)


@contextmanager
def seated(
    name: str, command: Sequence[str], *, postgresql: str, workers: int, players: int, games: int
) -> Iterator[Release]:
    """Starts a release's server, and gives each player a game in progress."""
    with (
        scratch_site(postgresql) as (folder, settings),
        serving(folder, workers=workers, settings=settings, command=command) as server,
    ):
        began = time.perf_counter()
        with ThreadPoolExecutor(SEATED_AT_ONCE) as pool:
            crowd = list(pool.map(partial(Regular, server.port), range(players)))
        print(
            f"{name} release: seated {players} in {time.perf_counter() - began:.0f} s", flush=True
        )
        site = environment(folder, settings)
        yield Release(
            name, server, crowd, cache(partial(veteran, server.port, site, games, command[:-1]))
        )


def play_round(release: Release, work: Work, seconds: float) -> Result:
    """Has the crowd play for as long as the work lasts, and at least one move each."""
    server, result, phases = release.server, Result(), random.Random(0)
    period = Period(start=time.perf_counter() + 1 + MOVE_EVERY)  # the players connect meanwhile

    def send_newcomers() -> list[Future[Tally]]:
        arrivals = takewhile(period.wait_for, count(period.start + MOVE_EVERY / 2, MOVE_EVERY))
        return [pool.submit(newcomer, server.port, due) for due in arrivals]

    with ThreadPoolExecutor(len(release.crowd) + MOST_NEWCOMERS) as pool:
        try:
            playing = [
                pool.submit(player.take_part, period, period.start + phases.uniform(0, MOVE_EVERY))
                for player in release.crowd
            ]
            arriving = pool.submit(send_newcomers)
            period.wait_for(period.start)
            server_before, client_before = cpu_seconds(server), time.process_time()
            working = [pool.submit(work, seconds), pool.submit(nothing, MOVE_EVERY)]
            result.megabytes = worker_megabytes(server)
            while wait(working, timeout=1).not_done:  # each look costs as much as a move
                result.megabytes = max(result.megabytes, worker_megabytes(server))
        finally:
            period.stop()
        for tally, futures in ((result.moves, playing), (result.newcomers, arriving.result())):
            for future in futures:
                tally.add(future.result())
    result.server_cpu = cpu_seconds(server) - server_before
    result.client_cpu = time.process_time() - client_before
    result.beside = working[0].result()
    for player in release.crowd:
        player.hang_up()
    return result


def nothing(seconds: float) -> str:
    time.sleep(seconds)
    return ""


def report(title: str, result: Result) -> None:
    print(f"{title} (largest worker and pool {result.megabytes:.0f} MB)")
    for name, tally in (("moves", result.moves), ("newcomers", result.newcomers)):
        shown = timings(tally.seconds, name) if tally.seconds else "none answered"
        print(f"  {name:9} {shown}  {tally.errors.total()} errors", flush=True)
        for what, times in tally.errors.items():
            print(f"    {times} × {what}")
    if result.beside:
        print(f"  {'beside':9} {result.beside}", flush=True)


def costs(result: Result) -> str:
    return (
        f"server {result.cpu_per_request * 1000:.2f} ms a request, "
        f"{result.cpu_per_move * 1000:.2f} ms a move; "
        f"client {result.client_cpu / result.requests * 1000:.2f} ms a request  "
        f"({result.requests:,} requests)"
    )


def play_alone(sides: Sequence[Release], rounds: int, seconds: float) -> None:
    """Plays the rounds, with the releases taking turns to go first, and prints the figures."""
    results: dict[str, list[Result]] = {release.name: [] for release in sides}
    for number in range(1, rounds + 1):
        for release in sides if number % 2 else reversed(sides):
            result = play_round(release, nothing, seconds)
            results[release.name].append(result)
            p99 = percentile(result.moves.seconds, 99) * 1000
            print(
                f"round {number}, {release.name:5}  p99 {p99:.0f} ms; {costs(result)}", flush=True
            )
    totals = {name: Result() for name in results}
    for name, total in totals.items():
        for result in results[name]:
            total.add(result)
        report(f"alone, {name} release", total)
        print(f"  {'CPU':9} {costs(total)}")
    if len(sides) > 1:
        this, other = totals.values()
        by_round = [
            ours.cpu_per_request / theirs.cpu_per_request
            for ours, theirs in zip(*results.values(), strict=True)
        ]
        print(
            f"This against the other: {this.cpu_per_request / other.cpu_per_request:.2f}× the CPU "
            f"for a request ({min(by_round):.2f}× to {max(by_round):.2f}× by round), "
            f"and {this.cpu_per_move / other.cpu_per_move:.2f}× for a move."
        )


DISTURBANCES: dict[str, Callable[[Release], Work]] = {
    "searches": lambda release: disturbances.searches(release.server.port, deals("unknown")),
    "hardest-searches": lambda release: disturbances.searches(release.server.port, HARDEST),
    "stalled-uploads": lambda release: disturbances.stalled_uploads(release.server.port),
    "sign-ups": lambda release: disturbances.sign_ups(release.server.port),
    "hints": lambda release: disturbances.hints(release.server.port),
    "stats": lambda release: disturbances.visits(release.veteran(), "/stats/"),
    "download": lambda release: disturbances.visits(release.veteran(), "/stats/records.csv"),
    "reset": lambda release: disturbances.reset(release.veteran()),
}


def allow_connections(players: int) -> None:
    """Raises the limit on open files to fit the crowd, or exits if the crowd cannot fit."""
    if not 0 < players <= MOST_PLAYERS:
        raise SystemExit(f"--players must be from 1 to {MOST_PLAYERS}.")
    needed = players + FILES_BESIDE_PLAYERS
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if ceiling != resource.RLIM_INFINITY and ceiling < needed:
        raise SystemExit(f"{players} players need {needed} open files. `ulimit -Hn` is {ceiling}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, needed), ceiling))


def main() -> None:
    names = ["alone", *DISTURBANCES]
    parser = options(__doc__, compares=True)
    parser.add_argument("--players", type=int, default=200, help="in the crowd")
    parser.add_argument("--workers", type=int, default=2, help="server processes")
    parser.add_argument("--rounds", type=int, default=6, help='of the case "alone"')
    parser.add_argument("--seconds", type=float, default=10, help="for a round that has no end")
    parser.add_argument("--games", type=int, default=100_000, help="for stats, download and reset")
    parser.add_argument("--cases", nargs="+", choices=names, default=names, help="which to run")
    arguments = parser.parse_args()
    allow_connections(arguments.players)
    seat = partial(
        seated,
        postgresql=arguments.postgresql,
        workers=arguments.workers,
        players=arguments.players,
        games=arguments.games,
    )
    with ExitStack() as running:
        sides = [
            running.enter_context(seat(name, command))
            for name, command in releases(arguments.against).items()
        ]
        for release in sides:  # so that its threads, connections and pool have started
            play_round(release, nothing, WARM_UP_SECONDS)
        for name in arguments.cases:
            if name == "alone":
                play_alone(sides, arguments.rounds, arguments.seconds)
                continue
            for release in sides:
                result = play_round(release, DISTURBANCES[name](release), arguments.seconds)
                report(f"{name}, {release.name} release", result)


if __name__ == "__main__":
    main()
