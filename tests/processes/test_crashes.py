"""Servers that are killed or restarted."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest

from tests.processes.watching import (
    LINE,
    PATIENCE_SECONDS,
    columns,
    columns_after,
    eventually,
    is_free,
    records,
)
from tests.support.client import NO_ANSWER, Player
from tests.support.games import WINNABLE
from tests.support.servers import WorkerDiedError

PLAYERS = 4
WINS = WINNABLE[:100]


class Marathon:
    """Wins one deal after another until the server stops answering."""

    def __init__(self, port):
        self.player = Player(port)
        self.won, self.answered = 0, 0  # games, and moves of the game after those

    def run(self):
        with suppress(*NO_ANSWER):
            for deal in WINS:
                self.player.open(deal.variant, deal.seed)
                for move in deal.line:
                    self.player.play(move)
                    self.answered += 1
                self.won, self.answered = self.won + 1, 0

    def check(self):
        found, deal = records(self.player), WINS[self.won]
        assert found[: self.won] == [(won.seed, "won", len(won.line)) for won in WINS[: self.won]]
        saved = sum(moves for _, _, moves in found[self.won :])
        # The move in flight may have been saved, with only its answer lost.
        assert saved in (self.answered, self.answered + 1)
        if 0 < saved < len(deal.line):
            expected = columns_after(deal.line[:saved], deal.variant, deal.seed)
            assert columns(self.player.get("/")) == expected
            self.player.play(deal.line[saved])


@pytest.mark.parametrize("victims", ["every process", "the main process"])
@pytest.mark.slow
def test_every_answered_move_and_record_survives_kill_9(site, victims):
    with ThreadPoolExecutor(PLAYERS) as pool, site.serving(workers=2) as server:
        marathons = [Marathon(server.port) for _ in range(PLAYERS)]
        runs = [pool.submit(marathon.run) for marathon in marathons]
        assert eventually(lambda: all(marathon.won for marathon in marathons))
        workers = server.workers

        server.process.kill()
        server.process.wait(PATIENCE_SECONDS)
        for worker in workers if victims == "every process" else []:
            with suppress(psutil.NoSuchProcess):
                worker.kill()

    for run in runs:
        run.result()
    assert eventually(lambda: is_free(server.port))
    with site.serving(port=server.port):
        for marathon in marathons:
            marathon.check()


def test_a_worker_is_replaced_however_often_it_dies(site):
    with site.serving() as server:
        player = Player(server.port)
        player.open("scorpion", 4)
        for played, move in enumerate(LINE[:4], 1):
            (worker,) = server.workers

            server.kill_worker(worker)

            assert eventually(lambda worker=worker: not worker.is_running())
            assert columns(player.play(move)) == columns_after(LINE[:played])
        assert server.log.read_text().count("died (status -9) and is replaced") == 4


def test_a_death_that_no_test_asked_for_fails_the_test(site):
    with ExitStack() as running:
        server = running.enter_context(site.serving())
        (worker,) = server.workers
        worker.kill()
        assert eventually(lambda: worker.pid in server.dead_workers())
        assert Player(server.port).get("/healthz").status == 200

        with pytest.raises(WorkerDiedError, match=str(worker.pid)):
            running.close()


def test_an_open_page_plays_on_after_a_restart_with_undo_and_redo(site):
    with site.serving() as server:
        player = Player(server.port)
        player.open("scorpion", 4)
        for move in [*LINE[:3], "undo"]:
            player.play(move)

    with site.serving(port=server.port):
        assert columns(player.play("redo")) == columns_after(LINE[:3])
        assert columns(player.play("undo")) == columns_after(LINE[:2])
