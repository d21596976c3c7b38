"""Grammar, dates and numbers, and what stays the same for programs."""

import re
from functools import cache
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import translation

from solitaire.display import card_names, words
from solitaire.rules.cards import DECK
from solitaire.rules.notation import parse_card
from solitaire.templatetags.drawing import with_suits
from solitaire.templatetags.scorpion import moves
from tests.cases import full_name
from tests.players import PASSWORD, Player

pytestmark = pytest.mark.django_db

TRANSLATED = [code for code, name in settings.LANGUAGES if code != "en"]


def test_english_names_are_those_of_the_rules():
    for form in card_names.NAMES:
        assert [card_names.name_of(card, form) for card in DECK] == list(map(full_name, DECK))


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_card_has_a_name_of_its_own(language):
    with translation.override(language):
        for form in card_names.NAMES:
            assert len({card_names.name_of(card, form) for card in DECK}) == len(DECK)


@pytest.mark.parametrize(
    ("language", "spoken"),
    [
        ("ru", "дама червей, даму червей, даме червей"),
        ("de", "die Herz-Dame, die Herz-Dame, der Herz-Dame"),
    ],
)
def test_a_form_is_spoken_and_never_shown(language, spoken):
    text = "Q♥[subject], Q♥[object], Q♥[place]"
    with translation.override(language):
        html = with_suits(text)
        assert card_names.aloud(text) == ", ".join(re.findall('aria-label="(.*?)"', html)) == spoken
    assert re.sub("<.*?>", "", html) == "Q♥, Q♥, Q♥"


def test_a_lists_form_holds_for_each_of_its_cards():
    cards = [parse_card("QH"), parse_card("KS")]
    with translation.override("ru"):
        text = card_names.with_cards("на {cards}[object]", cards, words.listed)
        assert card_names.aloud(text) == "на даму червей и короля пик"


def test_counts_take_their_plural_and_their_grouping():
    with translation.override("ru"):
        counted = [moves(count) for count in (1, 3, 11, 21, 1005)]
    plain = [" ".join(text.split()) for text in counted]
    assert plain == ["1 ход", "3 хода", "11 ходов", "21 ход", "1 005 ходов"]
    with translation.override("de"):
        assert (words.grouped(1005), words.percent(12.7)[:4]) == ("1.005", "12,7")


@pytest.mark.parametrize(
    ("language", "first"), [("en", 5), ("de", 5), ("ru", 5), ("pt-br", 4), ("ja", 4)]
)
def test_the_week_begins_where_the_language_has_it(language, first, wait):
    """5 October 2026 is a Monday."""
    player = Player(language=language)
    rows = player.get("/stats/?month=2026-10").soup.select(".calendar tbody tr")
    assert rows[1].td.text.strip() == str(first)
    player.get("/daily/?date=2026-10-07")
    days = player.finish().soup.select(".week li")
    assert ["day-won" in day["class"] for day in days].index(True) == 7 - first


def read_by_programs(player):
    board = player.open(4294967295).board
    assert "4294967295" in player.page.text(".caption")
    names = ("variant", "seed", "runs", "outcome", "saved")
    player.win()
    player.open(4)
    records = [{**row, "date": ""} for row in player.records]
    return [board[f"data-{name}"] for name in names], player.page.stats, records


@cache
def read_in_english():
    return read_by_programs(Player())


@pytest.mark.parametrize("language", TRANSLATED)
def test_what_programs_read_is_the_same(language, wait):
    assert read_by_programs(Player(language=language)) == read_in_english()


def test_the_command_line_is_english_wherever_it_runs(monkeypatch):
    for name in ("LANG", "LANGUAGE", "LC_ALL"):
        monkeypatch.setenv(name, "de_DE.UTF-8")
    output = StringIO()
    call_command("solve", "4", stdout=output)
    assert output.getvalue().startswith("Scorpion #4: winnable")


def complaints(player, name):
    """Each of the account forms' errors, most of which are Django's own."""
    player.sign_up(name)
    player.submit("/account/sign-out/")
    pages = [
        player.sign_up("", password1="", password2=""),
        player.sign_up("x" * 41, email="nowhere", password2="other"),
        player.sign_up(name, password1="1234", password2="1234"),
        player.sign_up("scorpionfan", password1="scorpionfan", password2="scorpionfan"),
        player.sign_up("nul\0"),
        player.sign_in(name, "wrong"),
    ]
    player.sign_in(name)
    pages.append(
        player.submit(
            "/account/password/", old_password=PASSWORD, new_password1="a", new_password2="b"
        )
    )
    texts = [part.text for page in pages for part in page.soup.select(".error, label")]
    return {sentence for text in texts for sentence in re.split(r"(?<=[.。]) ", text)}


@cache
def english_complaints():
    return {text for text in complaints(Player(), "ann") if " " in text}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_form_complains_in_english(language, settings):
    settings.MAIL_IS_SET_UP = True
    english = english_complaints()
    assert len(english) >= 12
    assert not english & complaints(Player(language=language), "bob")


def test_the_reset_mail_is_in_the_language_of_whoever_asks(settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    Player().sign_up("ann", email="ann@example.org")
    Player(language="ru").submit("/account/reset/", email="ann@example.org")
    (mail,) = mailoutbox
    (link,) = re.findall(r"(?m)^http\S+$", mail.body)
    assert not re.search("[a-z]{2}", mail.subject + mail.body.replace(link, ""))
    assert "ann" in Player().get(link).text()
