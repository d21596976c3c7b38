import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from solitaire.models import Account, GameRecord, Usage
from solitaire.storage import long_deletes, pruning
from solitaire.storage.limits import SIGN_UPS

pytestmark = pytest.mark.django_db

DAY, YEAR = timedelta(days=1), timedelta(days=365)
INTERVAL = timedelta(seconds=pruning.INTERVAL_SECONDS)


def add_game(key, **owner):
    figures = dict.fromkeys(["seed", "moves", "seconds", "revision"], 1)
    GameRecord.objects.create(key=key, replay_key=key, helped=False, data={}, **figures, **owner)


def add_guest(name, lasts, games=1):
    guest = Session.objects.create(session_key=name, expire_date=timezone.now() + lasts)
    for number in range(games):
        add_game(f"{name} {number}", guest=guest)


def games():
    return sorted(GameRecord.objects.values_list("key", flat=True))


def test_an_expired_guests_games_go_and_everyone_elses_stay(set_clock):
    add_guest("gone", DAY)
    add_guest("back", YEAR)
    add_game("member", account=Account.objects.create(username="ann"))
    set_clock(2 * DAY)

    pruning.prune()

    assert games() == ["back 0", "member"]
    assert [session.pk for session in Session.objects.all()] == ["back"]


@pytest.mark.parametrize("pruned_before", [True, False])
def test_a_clock_that_is_years_fast_for_hours_costs_no_guest_their_games(set_clock, pruned_before):
    add_guest("away", 30 * DAY)
    if pruned_before:
        pruning.prune()

    for run in range(20):
        set_clock(2 * YEAR + run * INTERVAL)
        pruning.prune()
        add_guest(f"visitor {run}", YEAR)

    assert "away 0" in games()


def test_a_long_stop_is_believed_in_the_end_at_a_pace_that_more_workers_do_not_raise(set_clock):
    add_guest("gone", pruning.BELIEVABLE_JUMP + 2.5 * pruning.CATCH_UP)
    pruning.prune()

    left = []
    for run in range(3):
        set_clock(YEAR + run * INTERVAL)
        for _worker in range(4):
            pruning.prune()
        left.append(len(games()))

    assert left == [1, 1, 0]


def test_a_guest_with_very_many_games_is_deleted_a_few_at_a_time(monkeypatch):
    monkeypatch.setattr(long_deletes, "BATCH", 4)
    add_guest("veteran", -DAY, games=10)
    deleted = []

    def watch(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if re.match('DELETE FROM "solitaire_gamerecord"', sql):
            deleted.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(watch):
        pruning.prune()

    assert list(filter(None, deleted)) == [4, 4, 2]


@pytest.mark.parametrize(("minutes", "kept"), [(59, 1), (61, 0), (-180, 0)])
def test_counts_and_failed_sign_ins_last_an_hour_even_if_the_clock_is_set_back(
    set_clock, minutes, kept
):
    SIGN_UPS.spend("192.0.2.1")
    AccessAttempt.objects.create(failures_since_start=10)
    set_clock(timedelta(minutes=minutes))

    pruning.prune()

    assert Usage.objects.exclude(key=pruning.BELIEVED_TIME_KEY).count() == kept
    assert AccessAttempt.objects.count() == kept
