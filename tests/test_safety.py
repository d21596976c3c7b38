"""What must hold on every route."""

import re
from copy import deepcopy

import lxml.html
import pytest
from django import forms
from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.urls import get_resolver
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from solitaire.cookies import own
from solitaire.models import GameRecord
from tests.effort import then_slow
from tests.fields import FIELDS
from tests.players import HTMX, Player

pytestmark = pytest.mark.django_db

NAMED = {"<int:number>": "1", "<slug:name>": "wasp"}  # any other blank is filled with a key
ROUTES = [
    re.sub(
        "<.*?>", lambda blank: NAMED.get(blank[0], blank[0]), f"/{feature.pattern}{route.pattern}"
    )
    for feature in get_resolver().url_patterns
    for route in feature.url_patterns
]
PLAIN_ROUTES = [re.sub("<.*?>", "x", route) for route in ROUTES]
INLINE = "//style | //*[@style] | //script[not(@src or @type='application/json')]"
SHARED = re.compile("manifest|phrases")  # the same for everyone
# A wrong one of these ends a request before its other fields are read.
GATES = ("csrfmiddlewaretoken", "player", "state")
AWKWARD = ["", "\0", "4", "2C", "wasp", "²", "٤", "-1", "9" * 5000, "0000-00-00", "9999-12", "a\0b"]
VALUES = st.dictionaries(st.sampled_from(FIELDS), st.sampled_from(AWKWARD) | st.text(), max_size=4)


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("examples", then_slow(2, 12))
def test_no_input_gives_a_500(route, examples, with_mail):
    guest, member = Player(), Player()
    member.sign_up("ann")
    guest.open(4)
    guest.play("2C-2")
    path = re.sub("<.*?>", GameRecord.objects.get().replay_key, route)

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from([guest, member]), VALUES, st.sampled_from(AWKWARD), st.booleans())
    def check(player, some, filler, htmx):
        headers = {"HX-Request": "true"} if htmx else {}
        token = {"csrfmiddlewaretoken": player.client.cookies[own("csrftoken")].value}
        everything = {field: filler for field in FIELDS if field not in GATES} | some
        for values in (some, everything):
            assert player.client.get(path, values, headers=headers).status_code < 500
            assert player.client.post(path, values | token, headers=headers).status_code < 500

    check()


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_no_awkward_field_in_an_otherwise_good_request_gives_a_500(route, with_mail, fields_read):
    member = Player()
    member.sign_up("ann")
    member.open(4)
    good = member.play("2C-2").fields | {"card": "TC", "actions": "TC-1"}
    path = re.sub("<.*?>", GameRecord.objects.get().replay_key, route)
    client, cookies = member.client, deepcopy(member.client.cookies)

    def status_of(send, values):
        """Sends the request, and takes back whatever it changed."""
        client.cookies = deepcopy(cookies)
        with transaction.atomic():
            status = send(path, values, headers=HTMX).status_code
            transaction.set_rollback(True)
        return status

    for send, values in ((client.get, {}), (client.post, good)):
        fields_read.clear()
        assert status_of(send, values) < 500
        tried = set()
        while untried := fields_read - tried:  # one field may lead the view to read another
            field = min(untried)
            tried.add(field)
            for value in AWKWARD:
                assert status_of(send, values | {field: value}) < 500, (field, value)


def forms_under(base):
    for form in base.__subclasses__():
        yield form
        yield from forms_under(form)


def test_the_fuzz_knows_every_field_of_every_form():
    """A form may be given a plain dict, whose use the fixture `fields_read` cannot see."""
    ours = [form for form in forms_under(forms.BaseForm) if form.__module__.startswith("solitaire")]
    assert ours
    assert {name for form in ours for name in form.base_fields} - set(FIELDS) == set()


def test_the_fields_that_a_view_reads_are_noticed_whether_or_not_they_are_sent(player, fields_read):
    player.open(4)
    fields_read.clear()
    player.get("/stats/records.csv?utm_source=mail")
    assert fields_read == {"separator"}
    player.post("/play/", actions="2C-2")
    assert {"actions", "waited"} <= fields_read


@pytest.mark.parametrize("path", PLAIN_ROUTES)
def test_a_post_without_its_csrf_token_is_refused_and_sets_no_cookie(player, path):
    player.open(4)
    before = player.session
    response = player.client.post(path, {"card": "2C"})
    assert response.status_code == 403
    assert own("sessionid") not in response.cookies
    assert player.session == before


@pytest.mark.parametrize("path", [path for path in PLAIN_ROUTES if not SHARED.search(path)])
def test_pages_are_private_and_have_nothing_inline(player, path):
    player.sign_up("ann")
    player.open(4)
    player.play("2C-2")
    row = GameRecord.objects.get()
    pages = [player.get(path.replace("/x/", f"/{row.replay_key}/"))]
    if pages[0].status == 405:
        held = {"state": f"{row.key}.1", "moves": "2C-2", "cursor": 1, "clock": 0, "earlier": 0}
        more = held if "restore" in path else {}
        pages.append(player.post(path, card="TC", game=row.key, **more))
        pages.append(player.submit(path, card="6C", **more))
        assert all(page.status in (200, 204) for page in pages[1:])
    for page in pages:
        assert page.response["Cache-Control"].count("no-store") == 1
        assert "default-src 'self'" in page.response["Content-Security-Policy"]
        assert not lxml.html.fromstring(page.html or "<p>").xpath(INLINE)


def test_an_oversized_request_is_refused(player):
    player.open(4)
    assert player.post("/move/", card="2C", padding="x" * 70_000).status == 413
    assert player.get("/").moves == 0


def test_a_chunked_request_is_refused_rather_than_read_as_empty(player):
    headers = {"Transfer-Encoding": "chunked"}
    assert player.client.post("/deal/", player.open(4).fields, headers=headers).status_code == 411


def test_a_failed_write_says_try_again_and_keeps_nothing(anyone, monkeypatch):
    def fail(*_):
        raise OperationalError("database is locked")

    anyone.open(4)
    with monkeypatch.context() as patch:
        patch.setattr("solitaire.storage.session_store.SessionStore._write", fail)
        page = anyone.post("/move/", card="2C")
    assert page.status == 503
    assert "try again" in page.html
    assert not GameRecord.objects.exists()
    assert anyone.play("2C-2").moves == 1
    assert Session.objects.count() == 1
