"""Two tabs on each of two devices do anything at all, and the records must match a tiny model."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from solitaire.game import dealer
from solitaire.models import GameRecord
from solitaire.solver import GradedDeal, Level
from tests.cases import winning_line
from tests.effort import then_slow
from tests.players import Player

SEEDS = (4, 28)
TABS = st.integers(0, 3)


class Model(dict):
    """One player's games in the order started, as key: result."""

    def give_up(self):
        self.update({key: "lost" for key, result in self.items() if result == "playing"})

    def move(self, key, wins):
        if key not in self:
            self.give_up()
            self[key] = "playing"
        if wins:
            self[key] = "won"


class Devices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        Player().sign_up("ann")
        self.account, self.models = Model(), [Model(), Model()]
        self.devices = [Player(), Player(htmx=False)]
        self.tabs = [device.tab() for _ in range(2) for device in self.devices]

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @rule(tab=TABS, to_the_end=st.sampled_from([False, False, False, True]))
    def move(self, tab, to_the_end):
        player, model = self.tabs[tab], self.models[tab % 2]
        before = player.page
        first, *rest = winning_line(*before.deal)[before.moves :] or ["deal"]
        page = player.post("/deal/" if first == "deal" else "/move/", card=first[:2], to=first[3:])
        if page.outcome != "done":
            # A game of this player's is refused only if it has moved on, or is won.
            if before.key in model and "signed out" not in page.note:
                assert page.key == before.key
                assert page.fields["state"] != before.fields["state"] or model[page.key] == "won"
            return
        assert (page.key, page.moves) == (before.key, before.moves + 1)
        if to_the_end and rest:
            page = player.finish(rest)
        model.move(page.key, wins=page.board["data-runs"] == "4")

    @rule(tab=TABS, path=st.sampled_from(["/", *(f"/?seed={seed}" for seed in SEEDS)]))
    def open(self, tab, path):
        self.tabs[tab].get(path)

    @rule(tab=TABS, seed=st.sampled_from(SEEDS))
    def prefetch(self, tab, seed):
        self.tabs[tab].get(f"/?seed={seed}", sec_purpose="prefetch")

    @rule(tab=TABS)
    def new_game(self, tab):
        if self.tabs[tab].post("/new/").outcome == "done":
            self.models[tab % 2].give_up()

    @rule(tab=TABS, which=st.integers(0, 5))
    def resume(self, tab, which):
        if model := self.models[tab % 2]:
            key = list(model)[which % len(model)]
            page = self.tabs[tab].submit("/resume/", game=key)
            assert (page.key == key) == (model[key] != "won")

    @rule(tab=TABS)
    def sign_in_or_out(self, tab):
        if self.models[tab % 2] is self.account:
            self.tabs[tab].submit("/account/sign-out/")
            self.models[tab % 2] = Model()
        else:
            self.tabs[tab].sign_in("ann")
            self.account.update(self.models[tab % 2])
            self.models[tab % 2] = self.account

    @rule(tab=TABS)
    def reset(self, tab):
        self.tabs[tab].submit("/stats/reset/")
        self.models[tab % 2].clear()

    @invariant()
    def the_records_are_the_models(self):
        for device, model in zip(self.devices, self.models, strict=True):
            guest = {"guest": device.client.cookies["sessionid"].value}
            owner = {"account__isnull": False} if model is self.account else guest
            assert dict(GameRecord.objects.filter(**owner).values_list("key", "result")) == model


@pytest.mark.django_db
@pytest.mark.parametrize("examples", then_slow(3, 12))
def test_the_records_follow_the_model(monkeypatch, examples):
    monkeypatch.setattr(dealer, "first_of_level", lambda *_: GradedDeal(28, (), Level.GENTLE))
    quick = settings(
        phases=[Phase.generate],  # shrinking takes many minutes
        max_examples=examples,
        stateful_step_count=35,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Devices, settings=quick)
