"""Which language a player gets, and that nothing kept for one reader reaches another."""

import re

import pytest
from django.conf import settings
from django.db import OperationalError
from django.utils import translation

from tests.cases import KNOTTED
from tests.players import PASSWORD, Player

pytestmark = pytest.mark.django_db

LANGUAGES = list(dict(settings.LANGUAGES))


def language_of(page):
    return page.soup.html["lang"]


def in_german(english):
    with translation.override("de"):
        german = translation.gettext(english)
    assert german != english
    return german


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("", "en"),
        ("de-AT,de;q=0.9,en;q=0.5", "de"),
        ("es-419", "es"),
        ("pt", "pt-br"),
        ("pt-PT", "pt-br"),
        ("it,fr;q=0.8", "fr"),
        ("zh-CN", "en"),
    ],
)
def test_the_browser_decides(asked, given):
    assert language_of(Player(language=asked).get("/")) == given


def test_settings_override_the_browser_until_they_leave_it_to_the_browser_again():
    player = Player(language="fr")
    options = player.get("/settings/").soup.select("#language option")
    assert [option.text for option in options[1:]] == [name for code, name in settings.LANGUAGES]
    assert not any(option.has_attr("selected") for option in options)

    assert language_of(player.submit("/settings/", language="ja")) == "ja"
    assert player.get("/settings/").soup.select_one("[selected]")["value"] == "ja"
    assert language_of(player.submit("/settings/", theme="dark")) == "ja"  # as a program may
    assert language_of(player.submit("/settings/", language="")) == "fr"


def test_another_applications_language_cookie_is_ignored():
    player = Player(language="fr")
    player.client.cookies["django_language"] = "de"
    assert language_of(player.get("/")) == "fr"


def test_a_friend_opens_a_shared_link_in_their_own_language():
    links = [Player(language=code).open(1234567).soup.select_one("#share") for code in ("en", "ru")]
    assert links[0]["data-share"] == links[1]["data-share"]
    assert links[0]["data-line"] != links[1]["data-line"]
    assert "1234567" in links[1]["data-line"]
    assert language_of(Player(language="es").get(links[1]["data-share"])) == "es"


def test_every_error_page_is_in_the_readers_language(settings, monkeypatch):
    def fail(*args):
        raise OperationalError

    player = Player(language="de")
    player.sign_up("ann")
    Player(language="ja").get("/")  # which leaves its language in this thread
    client = player.client
    pages = [client.post("/move/", {"card": "x" * 70_000}), client.get("/move/")]
    pages += [client.get("/nowhere/"), client.post("/move/")]
    monkeypatch.setattr("django.db.backends.utils.CursorWrapper.execute", fail)
    pages.append(client.get("/stats/"))
    monkeypatch.undo()
    settings.ALLOWED_HOSTS = ["example.org"]
    pages.append(client.get("/"))
    assert [page.status_code for page in pages] == [413, 405, 404, 403, 503, 400]
    assert {language_of(player.seen(page)) for page in pages} == {"de"}


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("/hint/", {}),
        ("/move/", {"card": "KS"}),
        ("/undo/", {}),
        ("/undo/", {"review": ""}),
        ("/choose/", {}),
        ("/check/", {}),
        ("/check/", {"warn": "1"}),
        ("/rewind/", {}),
        ("/winning-move/", {"back": "1"}),
        ("/play/", {"actions": "jump"}),
        ("/new/", {"seed": "12x"}),
        ("/new/", {"deals": "odd"}),
        ("/new/", {"seed": "5"}),
    ],
    ids=str,
)
def test_a_notice_that_waits_in_the_session_is_worded_for_the_next_page(path, values):
    waiting, at_once = Player(htmx=False, language="ru"), Player(language="de")
    for player in (waiting, at_once):
        player.open(763041)
        player.play_out(KNOTTED[:25])
        player.get("/")
    waiting.client.post(path, waiting.page.fields | values)
    assert not re.search("[а-я]", str(waiting.session["notice"]))

    page, expected = waiting.get("/", accept_language="de"), at_once.post(path, **values)

    assert page.board["data-spoken"] == expected.board["data-spoken"]
    assert (page.note, page.why) == (expected.note, expected.why)
    assert page.text(".chooser") == expected.text(".chooser")
    assert page.board["data-spoken"] or page.text(".chooser")


def test_a_notice_of_an_event_that_is_no_more_is_dropped(player):
    player.open(4)
    player.tamper(notice={"news": {"event": ["Vanished", {}]}, "state": None})
    assert player.get("/").note == ""


def test_a_welcome_is_in_the_accounts_language_and_a_farewell_in_the_browsers():
    desktop, phone = Player(), Player()
    desktop.sign_up("ann")
    desktop.submit("/settings/", language="de")
    welcome = "You are signed in. Your records now follow you to any device."
    assert phone.sign_in("ann").note == in_german(welcome)
    assert phone.submit("/account/sign-out/").note.startswith("You are signed out.")


def test_a_message_in_its_cookie_is_worded_for_the_next_page():
    player = Player(language="ja")
    player.sign_up("ann")
    form = player.form_on("/account/delete/") | {"password": PASSWORD}
    player.client.post("/account/delete/", form)
    banner = player.get("/stats/", accept_language="de").text(".banner")
    assert banner == in_german("Your account and all its records were deleted.")


def test_what_a_browser_may_keep_has_its_language_in_its_address():
    kept = {}
    for code in LANGUAGES:
        page = Player(language=code).open(4)
        script = page.soup.select_one("script[src^='/phrases']")["src"]
        manifest = page.soup.select_one("[rel=manifest]")["href"]
        stranger = Player(language="de" if code != "de" else "ja")
        assert f'"language":"{code}"' in stranger.get(script).html
        assert page.soup.title.text.endswith(stranger.get(manifest).response.json()["name"])
        worker = Player(language=code).get("/worker.js").html
        assert script in worker
        kept[code] = worker.split('"version": ')[1].split(",")[0]
    assert len(set(kept.values())) == len(LANGUAGES)
    assert Player().get("/phrases.xx.0123456789ab.js").status == 404


def test_a_cards_markup_is_not_shared_between_languages():
    pages = [Player(language=code).open(4) for code in LANGUAGES]
    names = {page.board.select_one("[data-card=QD]")["aria-label"] for page in pages}
    assert len(names) == len(LANGUAGES)
