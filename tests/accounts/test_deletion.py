"""A deletion that is cut short."""

import re
from contextlib import contextmanager, suppress
from copy import deepcopy
from itertools import count

import pytest
from django.db import OperationalError, connection

from solitaire.accounts import resets, views
from solitaire.models import Account, GameRecord
from solitaire.storage import pruning
from solitaire.storage.account_deletion import close_account
from tests.players import NEW_PASSWORD, PASSWORD, Player

pytestmark = pytest.mark.django_db(transaction=True)


class Killed(BaseException):
    pass


@contextmanager
def failing_from(first, fault):
    """Gives a list of the writes that failed."""
    writes, failed = count(), []

    def write(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) >= first:
            failed.append(sql)
            raise fault
        return execute(sql, *arguments)

    with connection.execute_wrapper(write), suppress(Killed):
        yield failed


def member_with_a_replay():
    player = Player()
    player.sign_up("ann")
    player.win()
    Player().sign_in("ann")
    return player, GameRecord.objects.get().replay_key


@pytest.mark.parametrize("fault", [Killed, OperationalError])
def test_wherever_it_is_cut_short_the_account_is_whole_or_gone(fault):
    ann, replay_key = member_with_a_replay()
    outcomes = []
    for first in count():
        form = ann.form_on("/account/delete/") | {"password": PASSWORD}
        cookies = deepcopy(ann.client.cookies)
        with failing_from(first, fault) as failed:
            ann.client.post("/account/delete/", form)
        ann.client.cookies = cookies
        if not failed:
            break
        outcomes.append(Player().get(f"/replay/{replay_key}/").status)
        if outcomes[-1] == 200:
            assert ann.results == [(4, "won")]
            continue

        assert "were deleted" in ann.submit("/account/delete/", **form).text(".banner")
        assert "A friend" not in Player().get(f"/?seed=4&beat={replay_key}").text()
        assert not [row for row in Account.objects.all() if row.has_usable_password()]
        assert "You are signed in" in Player().sign_up("Ann").note
        pruning.prune()
        assert [account.username for account in Account.objects.all()] == ["Ann"]
        assert not GameRecord.objects.exists()
        Account.objects.all().delete()
        ann, replay_key = member_with_a_replay()
    assert set(outcomes) == {200, 404}


def test_a_guest_who_signs_in_just_as_the_account_is_deleted_keeps_their_games(monkeypatch):
    Player().sign_up("ann")
    guest, check = Player(), views._has_right_password
    guest.win()

    def check_and_then_lose_the_account(*arguments):
        is_right = check(*arguments)
        Account.objects.update(is_active=False)
        return is_right

    monkeypatch.setattr(views, "_has_right_password", check_and_then_lose_the_account)

    assert "don’t match an account" in guest.sign_in("ann").text(".error")
    assert guest.results == [(4, "won")]


@pytest.mark.parametrize("is_finished", [False, True])
@pytest.mark.parametrize("what", ["email", "password"])
def test_a_change_that_crosses_a_deletion_writes_nothing(
    player, with_mail, mailoutbox, monkeypatch, what, is_finished
):
    player.sign_up("ann", email="ann@example.org")
    player.submit("/account/reset/", email="ann@example.org")
    link = re.search(r"/account/reset/\S+", mailoutbox[0].body)[0]

    @contextmanager
    def job_during_which_the_account_goes(request):
        yield
        close_account(Account.objects.get().pk)
        if is_finished:
            pruning.prune()

    for module in (views, resets):
        monkeypatch.setattr(module, "long_job", job_during_which_the_account_goes)
    if what == "email":
        page = player.submit("/account/email/", email="new@example.org", password=PASSWORD)
    else:
        page = player.submit(link, **NEW_PASSWORD)

    assert not re.search("was saved|was changed", page.text())
    assert not [row for row in Account.objects.all() if row.email or row.has_usable_password()]
