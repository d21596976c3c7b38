"""Two tabs on each of two devices do anything at all, and the records must match a tiny model."""

import json

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from solitaire.cookies import own
from solitaire.game import dealer
from solitaire.models import GameRecord
from solitaire.solver import GradedDeal, Level
from tests.cases import POSITIONS, winning_line
from tests.effort import then_slow
from tests.players import HTMX, Page, Player

DEAD_END = POSITIONS["no-more-moves"]
LINES = {seed: winning_line("scorpion", seed) for seed in (4, 28)}
LINES[DEAD_END["seed"]] = DEAD_END["moves"].split()
TABS, SEEDS = st.integers(0, 3), st.sampled_from(list(LINES))


class Model(dict):
    """One player's games, as key: result."""

    def leave(self, key):
        if self.get(key) == "playing":
            self[key] = "lost"

    def move(self, key, seed, cursor):
        ending = "lost" if seed == DEAD_END["seed"] else "won"
        self[key] = ending if cursor == len(LINES[seed]) else "playing"


def cursor_of(page):
    return json.loads(page.board["data-saved"])["cursor"]


class Devices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.devices = [Player(), Player(htmx=False)]
        self.devices[0].sign_up("ann")
        self.devices[1].sign_in("ann")
        self.account = Model()
        self.models = [self.account, self.account]
        self.tabs = [device.tab() for _ in range(2) for device in self.devices]
        self.waiting = {}  # for each tab with no signal: its board, and how many moves it has made
        self.sent = {}  # each tab's last requests, whose answers may have been lost
        self.due = {}  # the game that `/` must show each device, where the rules say

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def chose(self, tab, key=None):
        self.due[tab % 2] = key

    def played(self, tab, key):
        """A move or a new game, which the account's other device follows."""
        is_won = self.models[tab % 2].get(key) == "won"
        for device, model in enumerate(self.models):
            if model is self.models[tab % 2]:
                self.due[device] = None if is_won else key

    def heard(self, tab, before, page, cursor):
        """The answer to actions that should have led to that cursor."""
        model = self.models[tab % 2]
        if page.outcome == "done":
            assert (page.key, cursor_of(page)) == (before.key, cursor)
            model.move(page.key, before.deal[1], cursor)
            self.played(tab, page.key)
            return
        # A game of this player's is refused only if it has moved on or is won, or with news.
        if before.key in model and "signed out" not in page.note and "reset" not in page.note:
            assert page.key == before.key
            assert page.fields["state"] != before.fields["state"] or model[page.key] == "won"
        self.chose(tab)

    @rule(tab=TABS, count=st.sampled_from([-1, 1, 1, 3, 99]))
    def play(self, tab, count):
        player = self.tabs[tab]
        before, cursor = player.page, cursor_of(player.page)
        moves = LINES[before.deal[1]][cursor:][:count] if count > 0 else ["undo"][:cursor]
        if len(moves) > 1:
            page = player.post("/play/", actions=" ".join(moves))
        elif moves:
            card, _, to = moves[0].partition("-")
            page = player.post("/move/" if to else f"/{card}/", card=card, to=to)
        else:
            return
        self.heard(tab, before, page, cursor + (len(moves) if count > 0 else -1))

    @rule(tab=TABS, count=st.sampled_from([1, 3, 99]))
    def play_offline(self, tab, count):
        self.waiting.setdefault(tab, (self.tabs[tab].page, count))

    @rule(tab=TABS, then_new_game=st.booleans())
    def come_back_online(self, tab, then_new_game):
        if tab not in self.waiting:
            return
        (before, count), player = self.waiting.pop(tab), self.tabs[tab]
        cursor = cursor_of(before)
        if not (moves := LINES[before.deal[1]][cursor:][:count]):
            return
        # The other tab of this device may have sent the very same moves, and they count once.
        stored = GameRecord.objects.filter(key=before.key).values_list("data__board_revision")
        revision = list(stored)
        page = self.send(tab, before.fields | {"actions": " ".join(moves)}, is_first=True)
        if page.outcome == "done" and list(stored.all()) == revision:
            self.chose(tab)
            return
        self.heard(tab, before, page, cursor + len(moves))
        if then_new_game and page.outcome == "done":
            spare = Page(player.client.get("/spare/", headers=HTMX))
            self.send(tab, spare.fields | {"left": page.fields["state"]})
            self.models[tab % 2].leave(page.key)
            self.played(tab, spare.key)

    def send(self, tab, form, is_first=False):
        self.sent[tab] = [form] if is_first else [*self.sent[tab], form]
        player = self.tabs[tab]
        return player.seen(player.client.post("/play/", form, headers=HTMX))

    @rule(tab=TABS)
    def send_again(self, tab):
        for form in self.sent.pop(tab, []):
            if form["state"].partition(".")[0] in self.models[tab % 2] or "left" in form:
                self.tabs[tab].client.post("/play/", form, headers=HTMX)
                self.due.clear()

    @rule(tab=TABS)
    def open_the_table(self, tab):
        page = self.tabs[tab].get("/")
        assert page.board["data-runs"] != "4"
        assert self.due.get(tab % 2) in (None, page.key)

    @rule(tab=TABS, seed=SEEDS)
    def open_a_link(self, tab, seed):
        self.chose(tab, self.tabs[tab].open(seed).key)

    @rule(tab=TABS, seed=SEEDS)
    def prefetch(self, tab, seed):
        self.tabs[tab].get(f"/?seed={seed}", sec_purpose="prefetch")

    @rule(tab=TABS)
    def new_game(self, tab):
        left, page = self.tabs[tab].page.key, self.tabs[tab].post("/new/")
        self.chose(tab)
        if page.key != left:
            self.models[tab % 2].leave(left)
            self.played(tab, page.key)

    @rule(tab=TABS, which=st.integers(0, 5))
    def resume(self, tab, which):
        if model := self.models[tab % 2]:
            key = list(model)[which % len(model)]
            page = self.tabs[tab].submit("/resume/", game=key)
            assert (page.key == key) == (model[key] != "won")
            self.chose(tab, page.key if page.key == key else None)

    @rule(tab=TABS)
    def sign_in_or_out(self, tab):
        if self.models[tab % 2] is self.account:
            self.tabs[tab].submit("/account/sign-out/")
            self.models[tab % 2] = Model()
            self.chose(tab)
        else:
            self.tabs[tab].sign_in("ann")
            self.account.update(self.models[tab % 2])
            self.models[tab % 2] = self.account
            self.due.clear()

    @rule(tab=TABS, signs_in_or_out_meanwhile=st.booleans())
    def reset(self, tab, signs_in_or_out_meanwhile):
        form, model = self.tabs[tab].form_on("/stats/reset/"), self.models[tab % 2]
        if signs_in_or_out_meanwhile:
            self.sign_in_or_out(tab)
        self.tabs[tab].submit("/stats/reset/", **form)
        if signs_in_or_out_meanwhile:
            return
        deleted = set(model)
        model.clear()
        self.due.clear()
        if self.models[1 - tab % 2] is model:
            page = self.devices[1 - tab % 2].get("/")
            offered = [button["value"] for button in page.soup.select("button[name=game]")]
            assert deleted.isdisjoint([page.key, *offered])

    @invariant()
    def the_records_are_the_models(self):
        for device, model in zip(self.devices, self.models, strict=True):
            guest = {"guest": device.client.cookies[own("sessionid")].value}
            owner = {"account__isnull": False} if model is self.account else guest
            assert dict(GameRecord.objects.filter(**owner).values_list("key", "result")) == model


@pytest.mark.django_db
@pytest.mark.parametrize("examples", then_slow(3, 20))
def test_the_records_and_the_table_follow_the_model(monkeypatch, examples):
    monkeypatch.setattr(dealer, "first_of_level", lambda *_: GradedDeal(28, (), Level.GENTLE))
    quick = settings(
        phases=[Phase.generate],  # shrinking takes many minutes
        max_examples=examples,
        stateful_step_count=45,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Devices, settings=quick)
