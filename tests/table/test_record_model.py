"""Two tabs on each of two devices do anything at all, and the server must match a tiny model."""

import json
import random
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

import pytest
from django.utils import timezone

from solitaire.cookies import own
from solitaire.game import adviser, clock, dealer, events
from solitaire.models import DailyDeal, GameRecord
from solitaire.solver import GradedDeal, Level
from tests.cases import POSITIONS, VERDICTS, winning_line
from tests.effort import then_slow
from tests.players import HTMX, Page, Player
from tests.table.record_model import Record

DEALT, DEAD_END = 28, POSITIONS["no-more-moves"]["seed"]
DAILY_SEED = next(
    seed
    for (variant, seed), row in VERDICTS.items()
    if (variant, row["verdict"]) == ("scorpion", "winnable") and seed not in (4, DEALT)
)
LINES = {seed: winning_line("scorpion", seed) for seed in (4, DEALT, DAILY_SEED)}
LINES[DEAD_END] = POSITIONS["no-more-moves"]["moves"].split()
DAY = "2026-03-01"
WALKS, STEPS = 6, 30


class Offline(NamedTuple):
    """What a tab has done with no signal."""

    board: Page
    moves: list[str]
    at: int
    spare: Page | None  # that New game took afterwards


def saved(page, name):
    return json.loads(page.data("saved"))[name]


def back_to_the_deal(game, *, with_redo_line):
    """Stands in for the solver's search."""
    return events.Rewound(0, game.moves[0], None, ())


class Devices:
    """Each public method is one thing that a player may do in a tab."""

    def __init__(self, rng, tick, replay):
        self.rng, self.tick, self.replay = rng, tick, replay
        self.devices = [Player(), Player(htmx=False)]
        self.devices[0].sign_up("ann")
        self.devices[1].sign_in("ann")
        self.account = Record()
        self.records = [self.account, self.account]
        self.tabs = [device.tab() for _ in range(2) for device in self.devices]
        self.account.deal(self.tabs[0].page.key, clock.now())
        self.chosen = {}  # when each device last chose a game and which, where that is known
        self.offline = {}  # for each tab with no signal
        self.sent = {}  # each tab's last batch, whose answer may have been lost
        self.seen = {tab.page.key for tab in self.tabs}

    def play(self, tab):
        player, board = self.tabs[tab], self.tabs[tab].page
        moves = self._next_moves(board)
        if len(moves) == 1:
            self._heard(tab, board, moves, clock.now(), lambda: player.act(moves[0]))
        elif moves:
            self._heard(tab, board, moves, clock.now(), lambda: player.send(board.fields, moves))

    def undo(self, tab):
        player, board = self.tabs[tab], self.tabs[tab].page
        if saved(board, "cursor"):
            self._heard(tab, board, ["undo"], clock.now(), lambda: player.act("undo"))

    def play_offline(self, tab):
        board = self.tabs[tab].page
        if tab not in self.offline and (moves := self._next_moves(board)):
            spare = self.tabs[tab].spare() if self.rng.random() < 0.5 else None
            self.offline[tab] = Offline(board, moves, clock.now() + 1000, spare)

    def play_offline_while_the_other_device_plays_as_many(self, tab):
        other, board = (tab + 1) % 4, self.tabs[tab].page
        is_shared = self._record(other) is self._record(tab)
        if tab in self.offline or not (is_shared and self._record(tab).is_unfinished(board.key)):
            return
        self.offline[tab] = Offline(board, ["undo"], clock.now() + 1000, self.tabs[tab].spare())
        self._resume(other, board.key)
        board = self.tabs[other].page
        if saved(board, "cursor") and (moves := self._next_moves(board)[:1]):
            self._heard(other, board, moves, clock.now(), lambda: self.tabs[other].act(moves[0]))
        else:
            del self.offline[tab]

    def come_back_online(self, tab, aside=""):
        if tab not in self.offline:
            return
        (board, moves, at, spare), player = self.offline.pop(tab), self.tabs[tab]
        record, shown = self._record(tab), player.page

        def send(fields, actions, made_at, **more):
            return player.send(fields, actions, waited=clock.now() - made_at, **more)

        self.sent[tab] = board.fields | {"actions": " ".join(moves)}
        is_aside = "1" if aside or spare else ""
        page = self._heard(
            tab, board, moves, at, lambda: send(board.fields, moves, at, aside=is_aside), is_aside
        )
        if spare:
            self.seen.add(spare.key)
            # The page has played ahead, and names the state that it has come to.
            left = f"{board.key}.{saved(board, 'revision') + len(moves)}"
            at, first = at + 1000, LINES[DEALT][:1]
            page_after = self._heard(
                tab,
                spare,
                first,
                at,
                lambda: send(spare.fields, first, at, left=left, aside=aside),
                aside,
            )
            if page_after.outcome == "done":
                record.ask_for_new_game(spare.key, at)
                if page.outcome == "done":
                    record.leave(board.key)
        if aside:
            player.page = shown

    def open_a_link_and_come_back_online(self, tab):
        self.open_a_link(tab)
        self.come_back_online(tab, aside="1")
        self.go_back_to_your_game(tab)

    def reconnect_after_the_other_device_has_played(self, tab):
        self.open_a_link(tab)
        self.play_offline(tab)
        self.tick()
        self.open_a_link((tab + 1) % 4)
        self.play((tab + 1) % 4)
        self.come_back_online(tab)
        self.open_the_table(tab)

    def send_again(self, tab):
        form = self.sent.pop(tab, None)
        if form and form["state"].partition(".")[0] in self._record(tab).games:
            self.tabs[tab].client.post("/play/", form, headers=HTMX)
            self.chosen.pop(tab % 2, None)

    def open_the_table(self, tab):
        record, page = self._record(tab), self.tabs[tab].get("/")
        assert page.data("runs") != "4"
        if chosen := self.chosen.get(tab % 2):
            _, key = max(chosen, record.last_played) if record is self.account else chosen
            is_left = key in record.games and record.games[key].result == "lost"
            if not (record.is_won(key) or is_left):
                assert page.key == key, "/ opens the game last played or chosen"
        self._note_any_deal(tab)

    def open_a_link(self, tab):
        page = self.tabs[tab].open(self.rng.choice([4, DEALT, DEAD_END]))
        self._chose(tab, page.key)
        self.seen.add(page.key)
        record = self._record(tab)
        if record.is_unfinished(record.own) and page.key != record.own:
            assert page.way_back, "a side trip shows the way back"

    def open_the_daily(self, tab):
        record, page = self._record(tab), self.tabs[tab].get(f"/daily/?date={DAY}")
        if record.attempts and record.is_unfinished(record.attempts[-1]):
            assert page.key == record.attempts[-1], "the daily carries on from any device"
            self._chose(tab, page.key)
        else:
            assert page.key not in record.games, "a won daily starts afresh"
            self.chosen.pop(tab % 2, None)  # another device's attempt may yet take its place

    def prefetch(self, tab):
        self.tabs[tab].get("/?seed=4", sec_purpose="prefetch")

    def new_game(self, tab):
        left, page = self.tabs[tab].page, self.tabs[tab].post("/new/")
        if page.key not in self.seen:
            self._record(tab).leave(left.key)
            self._record(tab).ask_for_new_game(page.key, clock.now())
        self._chose(tab, page.key if page.key not in self.seen else None)

    def resume(self, tab):
        if games := self._record(tab).games:
            self._resume(tab, self.rng.choice(list(games)))

    def go_back_to_your_game(self, tab):
        if button := self.tabs[tab].page.way_back:
            self._expect_own_game(tab, self.tabs[tab].press(button), '"Back to your game"')

    def go_back_from_a_replay(self, tab):
        self.tabs[tab].get(self.replay)
        self._expect_own_game(tab, self.tabs[tab].follow("Back to my game"), "a replay's way back")

    def review_a_loss(self, tab):
        games = self._record(tab).games
        if lost := [key for key, game in games.items() if game.result == "lost" and game.cursor]:
            key = self.rng.choice(lost)
            assert self.tabs[tab].submit("/rewind/", game=key).moves == 0
            games[key].cursor, games[key].played = 0, clock.now()
            self._chose(tab, key)
            self.tabs[tab].get("/")  # "Play on"
            self._note_any_deal(tab)

    def look_at_the_records(self, tab):
        assert self.tabs[tab].results == self._record(tab).as_begun, "games are listed as begun"

    def sign_in_or_out(self, tab):
        if (guest := self._record(tab)) is self.account:
            self.tabs[tab].submit("/account/sign-out/")
            self.records[tab % 2] = Record()
        else:
            self.tabs[tab].sign_in("ann")
            self.account.may_have_two_attempts |= bool(guest.attempts)
            self.account.games |= guest.games
            self.account.deal(None, clock.now())
            self.records[tab % 2] = self.account
        self.chosen.clear()
        self._note_any_deal(tab)

    def reset(self, tab):
        form, record = self.tabs[tab].form_on("/stats/reset/"), self._record(tab)
        signs_in_or_out_meanwhile = self.rng.random() < 0.5
        if signs_in_or_out_meanwhile:
            self.sign_in_or_out(tab)
        self.tabs[tab].submit("/stats/reset/", **form)
        if signs_in_or_out_meanwhile:
            return
        deleted = set(record.games)
        record.__init__(may_have_two_attempts=True)
        self.chosen.clear()
        if self._record(tab + 1) is record:
            page = self.tabs[(tab + 1) % 4].get("/")
            offered = [button["value"] for button in page.soup.select("button[name=game]")]
            assert deleted.isdisjoint([page.key, *offered])

    def check(self):
        self.seen |= {tab.page.key for tab in self.tabs}
        for device, record in zip(self.devices, self.records, strict=True):
            guest = {"guest": device.client.cookies[own("sessionid")].value}
            owner = {"account__isnull": False} if record is self.account else guest
            stored = dict(GameRecord.objects.filter(**owner).values_list("key", "result"))
            assert stored == {key: game.result for key, game in record.games.items()}, "results"
            unfinished = [*filter(record.is_unfinished, record.attempts)]
            assert len(unfinished) < 2 or record.may_have_two_attempts, "one attempt at a day"

    def _record(self, tab):
        return self.records[tab % 2]

    def _next_moves(self, board):
        return LINES[board.deal[1]][saved(board, "cursor") :][: self.rng.choice([1, 1, 3, 99])]

    def _chose(self, tab, key, at=None):
        """With no key, the model no longer knows what is on that device's table."""
        self.chosen[tab % 2] = key and (at or clock.now(), key)

    def _note_any_deal(self, tab):
        """After `/`, which deals the player's own game if it shows one never seen before."""
        if (key := self.tabs[tab].page.key) not in self.seen:
            self._record(tab).deal(key, clock.now())
            self._chose(tab, key)

    def _resume(self, tab, key):
        record, page = self._record(tab), self.tabs[tab].submit("/resume/", game=key)
        assert (page.key == key) == record.is_unfinished(key)
        self._chose(tab, key if page.key == key else None)
        if page.key == key and not record.is_unfinished(record.own):
            record.deal(None, clock.now())  # it may take back a slip on New game
            record.new_game = (0, "")
        self._note_any_deal(tab)

    def _expect_own_game(self, tab, page, way):
        record = self._record(tab)
        is_known = record.own and not record.is_won(record.own)
        assert not is_known or page.key == record.own, f"{way} leads to the own game"
        self._chose(tab, page.key if is_known else None)
        self._note_any_deal(tab)

    def _heard(self, tab, board, moves, at, send, is_aside=False):
        """Sends actions that were made on that board at that time, and notes what came of them."""
        record, seed = self._record(tab), board.deal[1]
        revision = GameRecord.objects.filter(key=board.key).values_list("data__board_revision")
        before, page = list(revision), send()
        if page.outcome != "done":
            # A game of this player's is refused only if it has moved on or is won, or with news.
            if board.key in record.games and not {"out", "reset"} & set(page.note.split()):
                assert page.key == board.key
                assert page.fields["state"] != board.fields["state"] or record.is_won(page.key)
            self._chose(tab, None)
            self._note_any_deal(tab)
        elif page.key != board.key:  # a win takes the place of the day's unfinished attempt
            assert (page.key, moves) == (record.attempts[-1], LINES[DAILY_SEED])
            record.move(page.key, seed, True, len(moves), "won", first=at, last=at)
            self._chose(tab, None)
        elif list(revision.all()) == before:  # another tab has sent the very same moves
            self._chose(tab, None)
        else:
            cursor = saved(board, "cursor") + (-1 if moves == ["undo"] else len(moves))
            assert (page.key, saved(page, "cursor")) == (board.key, cursor)
            ending = ("lost" if seed == DEAD_END else "won") * (cursor == len(LINES[seed]))
            record.move(board.key, seed, seed == DAILY_SEED, cursor, ending, first=at, last=at)
            if not is_aside:
                was_at, was_key = self.chosen.get(tab % 2) or (None, None)
                self._chose(
                    tab, was_key and board.key, max(at, was_at) if was_key == board.key else at
                )
        return page


EVERYTHING = " ".join(name for name in vars(Devices) if name[0] != "_" and name != "check")
# What a walk may do besides playing. One that keeps to a few things gets deep into them.
THEMES = {
    "everything": f"{EVERYTHING} open_the_table",
    "side trips": "open_a_link open_a_link new_game go_back_to_your_game",
    "replays": "open_a_link new_game go_back_from_a_replay open_the_table",
    "dailies": "open_the_daily open_the_daily new_game open_the_table",
    "dailies as a guest too": "open_the_daily open_the_daily sign_in_or_out",
    "reviews": "open_a_link new_game review_a_loss undo",
    "late moves": "play_offline come_back_online open_a_link look_at_the_records",
    "older moves": "reconnect_after_the_other_device_has_played open_the_table",
    "as many moves": "play_offline_while_the_other_device_plays_as_many come_back_online",
    "a link after no signal": "play_offline open_a_link_and_come_back_online",
}


@pytest.fixture
def tick(monkeypatch):
    """Gives a clock that moves a millisecond at each look, and ten seconds at each call."""
    now, looks = [1_800_000_000_000], count()
    monkeypatch.setattr(clock, "now", lambda: now[0] + next(looks))
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromtimestamp(clock.now() / 1000, UTC))

    def advance():
        now[0] += 10_000

    return advance


@pytest.mark.django_db
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("walk", then_slow(*range(WALKS)))
def test_the_records_and_the_table_follow_the_model(monkeypatch, tick, theme, walk):
    monkeypatch.setattr(dealer, "first_of_level", lambda *_: GradedDeal(DEALT, (), Level.GENTLE))
    monkeypatch.setattr(adviser, "went_wrong", back_to_the_deal)
    DailyDeal.objects.create(variant="scorpion", day=DAY, seed=DAILY_SEED, proof="", level="hard")
    friend = Player()
    friend.open(4)
    friend.play("deal")
    rng = random.Random(f"{theme} {walk}")
    devices = Devices(rng, tick, replay=f"/replay/{GameRecord.objects.get().replay_key}/")

    for _ in range(STEPS):
        tick()
        name, tab = rng.choice(f"play play {THEMES[theme]}".split()), rng.randrange(4)
        print(name, tab)  # shown if the walk fails
        getattr(devices, name)(tab)
        devices.check()
