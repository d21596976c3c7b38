"""What a move costs: one player and one worker. Another release's moves take turns with these."""

from contextlib import ExitStack
from itertools import islice

from tests.support.client import Player
from tests.support.games import winning_play

from .harness import options, ratios, releases, scratch_server, timings

WARM_UP = 200


def main() -> None:
    parser = options(__doc__, compares=True)
    parser.add_argument("--moves", type=int, default=3000, help="how many to time")
    arguments = parser.parse_args()
    commands = releases(arguments.against)
    with ExitStack() as running:
        ports = [
            running.enter_context(scratch_server(arguments.postgresql, command=command)).port
            for command in commands.values()
        ]
        turns = zip(*(winning_play(Player(port)) for port in ports), strict=True)
        timed = [
            [move.seconds for move in turn] for turn in islice(turns, WARM_UP + arguments.moves)
        ]
    seconds = list(zip(*timed[WARM_UP:], strict=True))
    for name, each in zip(commands, seconds, strict=True):
        print(f"{name:5}  {timings(each)}")
    if arguments.against:
        print(f"This against the other: {ratios(*seconds)}.")


if __name__ == "__main__":
    main()
