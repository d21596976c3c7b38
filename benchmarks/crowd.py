"""A crowd who each move every 2 s: alone, then beside five who ask "Can I still win?" every 5 s.

A move's time runs from when it was due, so a stalled server cannot hide by slowing the crowd down.
"""

import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle, islice

from .client import NO_ANSWER, Answer, NotPlayedError, Player
from .games import Deal, deals, winning_play
from .harness import options, scratch_server, timings, worker_megabytes

MOVE_EVERY, ASK_EVERY = 2, 5
ASKERS = 5
LONGEST_HEAD_START = 40  # moves, so that the crowd is at every stage of a game


@dataclass
class Group:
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

    def report(self, name: str) -> None:
        print(f"{name:22} {timings(self.seconds)}  {len(self.errors)} errors", *self.errors[:1])


def run(groups: Sequence[Group], seconds: float) -> None:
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
    for schedule in schedules:
        schedule.result()


def questions(player: Player, hard: Sequence[Deal]) -> Iterator[Answer]:
    """Each is about a new game, because a game keeps any win that the solver has found for it."""
    for deal in cycle(hard):
        player.open("scorpion", 1)
        player.open(deal.variant, deal.seed)
        yield player.play("check")


def hardest_deals(port: int) -> list[Deal]:
    """Of the deals listed as unknown, those that use up the server's whole time to search."""
    listed = deals("unknown")
    answers = list(zip(listed, questions(Player(port), listed), strict=False))
    for deal, answer in answers:
        print(f"{deal.variant} {deal.seed}: {answer.data('verdict')} in {answer.seconds:.2f} s")
    return [deal for deal, answer in answers if answer.data("verdict") == "unknown"] or listed


def seated(port: int, seat: int) -> Iterator[Answer]:
    moves = winning_play(Player(port), seat)
    next(islice(moves, seat % LONGEST_HEAD_START, None))
    return moves


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--players", type=int, default=200, help="in the crowd")
    parser.add_argument("--workers", type=int, default=2, help="server processes")
    parser.add_argument("--seconds", type=float, default=40, help="for each of the two runs")
    arguments = parser.parse_args()
    with scratch_server(arguments.postgresql, arguments.workers) as server:
        hard = hardest_deals(server.port)
        crowd = [seated(server.port, seat) for seat in range(arguments.players)]

        alone = Group(crowd, MOVE_EVERY)
        run([alone], arguments.seconds)
        alone.report("moves alone")

        beside = Group(crowd, MOVE_EVERY)
        askers = Group([questions(Player(server.port), hard) for _ in range(ASKERS)], ASK_EVERY)
        run([beside, askers], arguments.seconds)
        beside.report("moves beside searches")
        askers.report("searches")
        print(f"Verdicts: {dict(Counter(askers.verdicts))}")
        print(f"Largest worker: {worker_megabytes(server):.0f} MB.")


if __name__ == "__main__":
    main()
