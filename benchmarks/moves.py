"""What a move costs beside the floor: one player, one worker, and the two requests in turn."""

from itertools import islice

from .client import Player
from .floor import floor_requests
from .games import winning_play
from .harness import options, ratios, scratch_server, timings, worker_megabytes

WARM_UP = 200


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--moves", type=int, default=3000, help="how many to time")
    arguments = parser.parse_args()
    with scratch_server(arguments.postgresql) as server:
        in_turn = zip(
            floor_requests(Player(server.port)), winning_play(Player(server.port)), strict=True
        )
        pairs = [
            (floor.seconds, move.seconds)
            for floor, move in islice(in_turn, WARM_UP, WARM_UP + arguments.moves)
        ]
        megabytes = worker_megabytes(server)
    floors, moves = zip(*pairs, strict=True)
    for name, seconds in (("floor", floors), ("move", moves)):
        print(f"{name:5} {len(seconds) / sum(seconds):5.0f} a second  {timings(seconds)}")
    print(f"A move against the floor: {ratios(moves, floors)}. Worker: {megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
