"""The members of a crowd: players who send as the page does, and newcomers."""

import math
import random
import threading
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import islice

from tests.support.client import NO_ANSWER, Action, NotPlayedError, Player
from tests.support.games import winnable_deals

MOVE_EVERY = 2  # seconds
RETRY_SECONDS = 1  # the page's tick
GIVE_UP_SECONDS = 60  # after the end of a round


class Period:
    """The time in which the crowd makes moves. It lasts until `stop` is called."""

    def __init__(self, start: float) -> None:
        self.start, self.end = start, math.inf
        self._is_over = threading.Event()

    def stop(self) -> None:
        self.end = time.perf_counter()
        self._is_over.set()

    def wait_for(self, moment: float) -> bool:
        """Waits until the moment or the end, and says whether the moment is within the round."""
        self._is_over.wait(max(0, moment - time.perf_counter()))
        return moment < self.end

    @property
    def is_long_over(self) -> bool:
        return time.perf_counter() > self.end + GIVE_UP_SECONDS


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)  # of each move, or each newcomer's visit
    requests: int = 0
    errors: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.seconds += other.seconds
        self.requests += other.requests
        self.errors += other.errors


class Regular:
    """Wins one deal after another, with a move every 2 s however slow the server is.

    One request is on its way at a time. The moves made meanwhile go together in the next.
    """

    def __init__(self, port: int, seat: int) -> None:
        """Opens a deal and plays part of it in one batch, so the crowd is at every stage."""
        self._player, self._deals = Player(port), winnable_deals(seat)
        self._unsaved: deque[str] = deque()  # the rest of the winning line
        self._open_next_deal()
        head_start = random.Random(seat).randrange(1, len(self._unsaved))
        self._player.play(*(self._unsaved.popleft() for _ in range(head_start)))
        self._player.hang_up()

    def take_part(self, period: Period, due: float) -> Tally:
        """Plays from `due` on, and times each move from when it was made until it is confirmed."""
        tally, requests_before = Tally(), self._player.requests
        # A new connection each round, so that no release keeps a lucky spread over its workers.
        period.wait_for(due - MOVE_EVERY)
        self._player.connect()
        while period.wait_for(due):
            try:
                saved = self._save_moves(due, period.end)
            except (*NO_ANSWER, NotPlayedError) as error:
                tally.errors[repr(error)] += 1
                if period.is_long_over:
                    tally.errors["gave up with moves unsaved"] += 1
                    break
                time.sleep(RETRY_SECONDS)
            else:
                tally.seconds += [time.perf_counter() - action.made_at for action in saved]
                due += MOVE_EVERY * len(saved)
        tally.requests = self._player.requests - requests_before
        return tally

    def hang_up(self) -> None:
        self._player.hang_up()

    def _save_moves(self, first_made: float, end: float) -> list[Action]:
        """Sends the moves of this deal that have been made by now, and returns them once saved."""
        if not self._unsaved:
            self._open_next_deal()
        waited = max(0, min(time.perf_counter(), end) - first_made)
        made = islice(self._unsaved, 1 + int(waited / MOVE_EVERY))
        batch = [Action(move, first_made + index * MOVE_EVERY) for index, move in enumerate(made)]
        answer = self._player.send_batch(batch)
        if answer.outcome != "done":
            if answer.outcome:  # the server's board is not ours, so the line no longer fits it
                self._unsaved.clear()
            raise NotPlayedError(f"{answer.status} {answer.outcome}")
        for _ in batch:
            self._unsaved.popleft()
        return batch

    def _open_next_deal(self) -> None:
        deal = next(self._deals)
        self._player.open(deal.variant, deal.seed)
        self._unsaved.extend(deal.line)


def newcomer(port: int, due: float) -> Tally:
    """Opens the table and asks for a hint, and times the two together from `due`."""
    tally, player = Tally(), Player(port)
    try:
        player.get("/")
        player.hint()
    except (*NO_ANSWER, NotPlayedError) as error:
        tally.errors[repr(error)] += 1
    else:
        tally.seconds.append(time.perf_counter() - due)
    tally.requests = player.requests
    return tally
