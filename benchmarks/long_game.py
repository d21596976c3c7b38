"""Move 500 of long Wasp games against move 5. Each is played and undone, over and over, in turn."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice

from solitaire.rules.deals import deal
from solitaire.rules.notation import format_move
from solitaire.rules.variants import VARIANTS
from tests.support.client import Player

from .harness import options, ratios, scratch_server, timings

EARLY, LATE = 5, 500


def long_games() -> Iterator[tuple[int, list[str]]]:
    """Yields the deals in which random legal moves go on for long enough, with those moves."""
    for seed in count(1):
        position, chooser = deal(VARIANTS["wasp"], seed), random.Random(seed)
        line: list[str] = []
        while len(line) < LATE and (legal := position.legal_moves()):
            move = chooser.choice(legal)
            position = position.play(move)
            line.append(format_move(move))
        if len(line) == LATE and not position.is_won:
            yield seed, line


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--games", type=int, default=5, help="different deals")
    parser.add_argument("--repeats", type=int, default=100, help="in each game")
    arguments = parser.parse_args()
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
    with scratch_server(arguments.postgresql) as server:
        for seed, line in islice(long_games(), arguments.games):
            players = {number: Player(server.port) for number in (EARLY, LATE)}
            for number, player in players.items():
                player.open("wasp", seed)
                player.play(*line[: number - 1])
            for _ in range(arguments.repeats):
                for number, player in players.items():
                    seconds["move", number].append(player.play(line[number - 1]).seconds)
                    seconds["undo", number].append(player.play("undo").seconds)
    for name in ("move", "undo"):
        for number in (EARLY, LATE):
            print(f"{name} {number:3}  {timings(seconds[name, number])}")
        print(f"{name} {LATE} against {EARLY}: {ratios(seconds[name, LATE], seconds[name, EARLY])}")


if __name__ == "__main__":
    main()
