"""What a move costs beside the floor or another release: one player, one worker, in turn."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice

from .client import Answer, Player
from .floor import floor_requests
from .games import winning_play
from .harness import options, ratios, scratch_server, scratch_site, timings, worker_megabytes
from .running import serving

WARM_UP = 200


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--moves", type=int, default=3000, help="how many to time")
    parser.add_argument(
        "--against", metavar="SCORPION", help="another release's command, in place of the floor"
    )
    arguments = parser.parse_args()
    with ExitStack() as running:
        server = running.enter_context(scratch_server(arguments.postgresql))
        name, baseline = "floor", floor_requests(Player(server.port))
        if arguments.against:
            name, baseline = (
                "other",
                _other_release(running, arguments.against, arguments.postgresql),
            )
        in_turn = zip(baseline, winning_play(Player(server.port)), strict=True)
        pairs = [
            (base.seconds, move.seconds)
            for base, move in islice(in_turn, WARM_UP, WARM_UP + arguments.moves)
        ]
        megabytes = worker_megabytes(server)
    bases, moves = zip(*pairs, strict=True)
    for label, seconds in ((name, bases), ("move", moves)):
        print(f"{label:5} {len(seconds) / sum(seconds):5.0f} a second  {timings(seconds)}")
    print(f"A move against the {name}: {ratios(moves, bases)}. Worker: {megabytes:.0f} MB.")


def _other_release(running: ExitStack, command: str, postgresql_url: str) -> Iterator[Answer]:
    folder, settings = running.enter_context(scratch_site(postgresql_url))
    other = running.enter_context(serving(folder, settings=settings, command=[command, "serve"]))
    return winning_play(Player(other.port))


if __name__ == "__main__":
    main()
