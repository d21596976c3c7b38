"""Rows, cookies and open pages that commit c80ffe6 made. Never regenerate the files."""

import pytest
from django.conf import settings as site

from solitaire.models import Account, GameRecord
from solitaire.storage import pruning
from tests.cases import winning_line
from tests.players import Player
from tests.storage.releases import browser, from_open_page, stored, upgrade_from, with_prefix

BROWSERS = stored("c80ffe6", "browsers")
LINE = winning_line("scorpion", 4)


@pytest.fixture(autouse=True)
def _upgraded(transactional_db, settings):
    settings.SECRET_KEY = BROWSERS["secret_key"]
    upgrade_from("c80ffe6", "0006_account_preferences")


def device(name):
    return browser({"cookies": with_prefix(BROWSERS[name]["cookies"], site.COOKIE_PREFIX)})


@pytest.mark.parametrize("name", ["guest", "desktop", "phone", "saved_unchanged"])
def test_each_device_keeps_its_table_its_records_and_its_settings(name):
    player, before = device(name), BROWSERS[name]
    assert [player.get("/").look for _ in range(2)] == [before["look"]] * 2
    assert player.page.deal[1] == before["seed"]
    assert player.get("/stats/records.csv").html.splitlines() == before["csv"]


def test_an_open_page_plays_on_in_its_language():
    page = from_open_page(device("phone"), "/play/", BROWSERS["phone"]["fields"], actions=LINE[4])
    assert (page.outcome, page.moves, page.board["lang"]) == ("done", 5, "de")


@pytest.mark.parametrize(
    ("name", "look"),
    [("bob", "light large-print sound fr"), ("ann", "dark large-print four-colour sound de")],
)
def test_an_account_holds_only_the_settings_that_were_not_left_at_their_defaults(
    settings, name, look
):
    settings.PASSWORD_HASHERS = ["solitaire.accounts.hashers.PooledHasher"]
    player = device("guest")
    assert player.sign_in(name).look == look
    assert player.get("/account/").text("bdi") == name


def test_what_an_account_had_turned_off_stays_off_on_a_device_until_it_signs_out():
    player = device("saved_unchanged")
    player.client.cookies[f"{site.COOKIE_PREFIX}preferences"] = "system.sound"
    assert player.get("/").look == "system en"
    assert player.submit("/settings/", theme="dark").look == "dark en"
    assert player.submit("/account/sign-out/").look == "system sound en"


def test_an_address_with_an_invisible_mark_gets_its_mail(with_mail, mailoutbox):
    Player().submit("/account/reset/", email="ann@straße.example")
    assert [mail.to for mail in mailoutbox] == [["ann@xn--strae-oqa.example"]]


def test_a_deletion_that_was_cut_short_is_finished():
    games = set(GameRecord.objects.exclude(account__username="cat"))
    pruning.prune()
    assert sorted(account.username for account in Account.objects.all()) == ["ann", "bob"]
    assert set(GameRecord.objects.all()) == games
