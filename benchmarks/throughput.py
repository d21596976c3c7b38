"""Moves a second at full load: players who never pause, in rounds that alternate with the floor."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from .client import Answer, Player
from .floor import floor_requests
from .games import winning_play
from .harness import options, scratch_server, timings, worker_megabytes

ROUND_SECONDS = 2


def play_round(clients: Sequence[Iterator[Answer]]) -> tuple[list[float], float]:
    """The time of each request, and of the whole round."""
    began = time.perf_counter()

    def keep_busy(client: Iterator[Answer]) -> list[float]:
        seconds = []
        while time.perf_counter() - began < ROUND_SECONDS:
            seconds.append(next(client).seconds)
        return seconds

    with ThreadPoolExecutor(len(clients)) as pool:
        seconds = list(chain.from_iterable(pool.map(keep_busy, clients)))
    return seconds, time.perf_counter() - began


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--players", type=int, default=16, help="at once")
    parser.add_argument("--workers", type=int, default=2, help="server processes")
    parser.add_argument("--rounds", type=int, default=5, help=f"of {ROUND_SECONDS} s each")
    arguments = parser.parse_args()
    with scratch_server(arguments.postgresql, arguments.workers) as server:
        seats = range(arguments.players)
        floors = [floor_requests(Player(server.port)) for _ in seats]
        moves = [winning_play(Player(server.port), seat) for seat in seats]
        _warm_up, *rounds = [
            {"floor": play_round(floors), "move": play_round(moves)}
            for _ in range(arguments.rounds + 1)
        ]
        megabytes = worker_megabytes(server)
    for name in ("floor", "move"):
        seconds = [request for each in rounds for request in each[name][0]]
        elapsed = sum(each[name][1] for each in rounds)
        print(f"{name:5} {len(seconds) / elapsed:5.0f} a second  {timings(seconds)}")
    print(f"Largest worker: {megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
