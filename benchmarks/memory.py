"""One worker's memory over many moves, with a new player for every thousand."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

from tests.support.client import Player
from tests.support.games import winning_play

from .harness import options, scratch_server, worker_megabytes

MOVES_EACH = 1000
AT_ONCE = 5


def visit(port: int, seat: int) -> None:
    deque(islice(winning_play(Player(port), seat), MOVES_EACH), maxlen=0)


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--moves", type=int, default=50_000, help="in all")
    arguments = parser.parse_args()
    with scratch_server(arguments.postgresql) as server, ThreadPoolExecutor(AT_ONCE) as pool:
        print(f"{0:7,} moves  {worker_megabytes(server):.1f} MB", flush=True)
        for first in range(0, arguments.moves // MOVES_EACH, AT_ONCE):
            list(pool.map(partial(visit, server.port), range(first, first + AT_ONCE)))
            played = (first + AT_ONCE) * MOVES_EACH
            print(f"{played:7,} moves  {worker_megabytes(server):.1f} MB", flush=True)


if __name__ == "__main__":
    main()
