"""A crowd who each move every 2 s: alone, then beside five who ask "Can I still win?" every 5 s.

A move's time runs from when it was due, so a stalled server cannot hide by slowing the crowd down.
"""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import cycle, islice

from .client import NO_ANSWER, Answer, NotPlayedError, Player
from .games import Deal, deals, winning_play
from .harness import options, scratch_server, timings, worker_megabytes
from .running import Server

MOVE_EVERY, ASK_EVERY = 2, 5
ASKERS = 5
# The solver settles the deals listed as unknown quickly. These use up its whole time.
HARDEST = [Deal("wasp", seed, []) for seed in (1455, 1684, 2114)]
LONGEST_HEAD_START = 40  # moves, so that the crowd is at every stage of a game


@dataclass
class Group:
    name: str
    clients: Sequence[Iterator[Answer]]
    every: float
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    verdicts: list[str] = field(default_factory=list)

    def follow_schedule(self, client: Iterator[Answer], due: float, end: float) -> None:
        while due < end:
            time.sleep(max(0, due - time.perf_counter()))
            try:
                answer = next(client)
            except (*NO_ANSWER, NotPlayedError, StopIteration) as error:
                self.errors.append(repr(error))
            else:
                self.seconds.append(time.perf_counter() - due)
                self.verdicts.append(answer.data("verdict"))
            due += self.every

    def report(self) -> None:
        if self.seconds:
            print(f"  {self.name:8} {timings(self.seconds)}  {len(self.errors)} errors", flush=True)
        for what, times in Counter(filter(None, self.verdicts + self.errors)).items():
            print(f"    {times} × {what}")


def run(server: Server, groups: Sequence[Group], seconds: float) -> float:
    """Gives the most memory that a worker was seen to hold."""
    phases, start = random.Random(0), time.perf_counter() + 1
    clients = [(group, client) for group in groups for client in group.clients]
    with ThreadPoolExecutor(len(clients)) as pool:
        schedules = [
            pool.submit(
                group.follow_schedule,
                client,
                start + phases.uniform(0, group.every),
                start + seconds,
            )
            for group, client in clients
        ]
        megabytes = [worker_megabytes(server)]
        while wait(schedules, timeout=0.5).not_done:
            megabytes.append(worker_megabytes(server))
    for schedule in schedules:
        schedule.result()
    return max(megabytes)


def questions(player: Player, asked: Sequence[Deal]) -> Iterator[Answer]:
    """Each is about a new game, because a game keeps any win that the solver has found for it."""
    for deal in cycle(asked):
        player.open(deal.variant, deal.seed)
        yield player.play("check")


def seated(port: int, seat: int) -> Iterator[Answer]:
    moves = winning_play(Player(port), seat)
    next(islice(moves, seat % LONGEST_HEAD_START, None))
    return moves


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--players", type=int, default=200, help="in the crowd")
    parser.add_argument("--workers", type=int, default=2, help="server processes")
    parser.add_argument("--seconds", type=float, default=30, help="for each of the three runs")
    arguments = parser.parse_args()
    with scratch_server(arguments.postgresql, arguments.workers) as server:
        crowd = [seated(server.port, seat) for seat in range(arguments.players)]
        for title, asked in {
            "Alone": [],
            "Beside searches of the deals listed as unknown": deals("unknown"),
            "Beside searches that run out of time": HARDEST,
        }.items():
            askers = [questions(Player(server.port), asked) for _ in range(ASKERS if asked else 0)]
            groups = [Group("moves", crowd, MOVE_EVERY), Group("searches", askers, ASK_EVERY)]
            megabytes = run(server, groups, arguments.seconds)
            print(f"{title} (largest worker {megabytes:.0f} MB)")
            for group in groups:
                group.report()


if __name__ == "__main__":
    main()
