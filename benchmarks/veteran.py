"""The stats page and a move, for an account with 10,000 games and for a new one, in turn."""

from collections import defaultdict
from collections.abc import Iterator

from tests.support.client import Answer, NotPlayedError, Player
from tests.support.databases import scratch_site
from tests.support.games import winning_play
from tests.support.servers import environment, serving
from tests.support.veterans import veteran

from .harness import options, ratios, timings

NAMES = ("newcomer", "veteran")


def stats_pages(player: Player) -> Iterator[Answer]:
    while (answer := player.get("/stats/")).status == 200:
        yield answer
    raise NotPlayedError(f"/stats/ answered {answer.status}")


def compare(what: str, clients: dict[str, Iterator[Answer]], repeats: int) -> None:
    seconds = defaultdict(list)
    for _ in range(repeats):
        for name, client in clients.items():
            seconds[name].append(next(client).seconds)
    for name in NAMES:
        print(f"{what:7} {name:8}  {timings(seconds[name])}")
    print(f"{what:7} veteran against newcomer: {ratios(seconds['veteran'], seconds['newcomer'])}")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="in the veteran's record")
    arguments = parser.parse_args()
    with (
        scratch_site(arguments.postgresql) as (folder, settings),
        serving(folder, settings=settings) as server,
    ):
        players = {
            "newcomer": Player(server.port),
            "veteran": veteran(server.port, environment(folder, settings), arguments.games),
        }
        players["newcomer"].sign_up("newcomer")
        compare("/stats/", {name: stats_pages(player) for name, player in players.items()}, 100)
        compare("move", {name: winning_play(player) for name, player in players.items()}, 1500)


if __name__ == "__main__":
    main()
