"""Loads that could hold up a crowd. Each function prepares one, and returns the work to run."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from typing import TypeVar

from tests.support.client import Answer, Player, has_hung_up
from tests.support.games import Deal

from .harness import timings

T = TypeVar("T")
Work = Callable[[float], str]  # takes the seconds that the run lasts, and says how it went

ASKERS, ASK_EVERY = 5, 5
UPLOADS, SIGN_UPS, HINTS = 60, 30, 30


def searches(port: int, deals: list[Deal]) -> Work:
    """Asks the solver about a new game each time, since a game keeps any win found for it."""

    def ask(end: float, turn: int) -> list[Answer]:
        player, answers = Player(port), []
        due = time.perf_counter() + turn * ASK_EVERY / ASKERS
        for deal in cycle(deals):
            if due >= end:
                break
            time.sleep(max(0, due - time.perf_counter()))
            player.open(deal.variant, deal.seed)
            answers.append(player.ask("check"))
            due += ASK_EVERY
        return answers

    def work(seconds: float) -> str:
        end = time.perf_counter() + seconds
        asked = _at_once(partial(ask, end, turn) for turn in range(ASKERS))
        return _summary([answer for answers in asked for answer in answers])

    return work


def stalled_uploads(port: int) -> Work:
    player = Player(port)
    player.open("scorpion", 4)

    def work(seconds: float) -> str:
        with ExitStack() as stack:
            uploads = [
                stack.enter_context(player.start_post("/play/", "Content-Length: 1000", "state="))
                for _ in range(UPLOADS)
            ]
            time.sleep(seconds)
            return f"{sum(not has_hung_up(upload) for upload in uploads)} still stalled"

    return work


def sign_ups(port: int) -> Work:
    """Signs up many players at once. An account that was made shows as status 302."""
    pupils = [partial(Player(port).try_to_sign_up, f"pupil {n}") for n in range(SIGN_UPS)]
    return lambda _: _summary(_at_once(pupils))


def hints(port: int) -> Work:
    """Asks for hints from many browsers, each asking again as soon as it has an answer."""

    def ask(end: float, player: Player) -> list[Answer]:
        answers = []
        while time.perf_counter() < end:
            answers.append(player.ask("hint"))
        return answers

    def work(seconds: float) -> str:
        end = time.perf_counter() + seconds
        asked = _at_once(partial(ask, end, player) for player in players)
        return _summary([answer for answers in asked for answer in answers])

    players = [Player(port) for _ in range(HINTS)]
    for seed, player in enumerate(players, 1):
        player.open("wasp", seed)
    return work


def visits(player: Player, path: str) -> Work:
    return lambda _: _summary(_at_once(partial(player.tab().get, path) for _ in range(3)))


def reset(player: Player) -> Work:
    player.get("/stats/reset/")
    return lambda _: _summary([player.post("/stats/reset/")])


def _at_once(calls: Iterable[Callable[[], T]]) -> list[T]:
    calls = list(calls)
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def _summary(answers: list[Answer]) -> str:
    kinds = Counter(answer.data("verdict") or answer.status for answer in answers)
    counts = ", ".join(f"{times} × {kind}" for kind, times in kinds.items())
    return f"{timings([answer.seconds for answer in answers])}  {counts}"
