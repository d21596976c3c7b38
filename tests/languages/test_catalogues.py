"""Every catalogue is whole, current, and safe to fill in."""

import re
import shutil
from collections import Counter
from contextlib import chdir

import pytest
from babel.messages.pofile import read_po
from django.conf import settings as site
from django.core.management import call_command
from django.utils.translation import to_locale

from solitaire.display.card_names import NAMES
from tests.support.servers import CHECKOUT

LOCALES = [to_locale(code) for code, name in site.LANGUAGES if code != site.LANGUAGE_CODE]
FORM = re.compile(
    rf"(\{{(?:card|cards|parent|blocker|home)\}})\[(?:{'|'.join(filter(None, NAMES))})\]"
)
BLANK = re.compile(r"%\(\w+\)s|\{\w+\}")
TAG = re.compile(r"<[^<>]+>")

each_locale = pytest.mark.parametrize("locale", LOCALES)


def messages(locale, root=CHECKOUT):
    with (root / f"solitaire/locale/{locale}/LC_MESSAGES/django.po").open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


def pairs(message):
    """Each form of the translation, with its English."""
    if message.pluralizable:
        return [(message.id[1], form) for form in message.string]
    return [(message.id, message.string)]


def make_up(text):
    """What a translation must keep: blanks, markup, and signs that would break either."""
    text = FORM.sub(r"\1", text)
    words = BLANK.sub("", TAG.sub("", text)).replace("%%", "")
    signs = set(re.findall(r"""[][{}<>&%"]""", words))
    return set(BLANK.findall(text)), Counter(TAG.findall(text)), signs


@each_locale
def test_no_message_is_missing(locale):
    assert [
        message.id
        for message in messages(locale)
        if message.fuzzy or not all(form for english, form in pairs(message))
    ] == []


@each_locale
def test_blanks_and_markup_match(locale):
    translated = [pair for message in messages(locale) for pair in pairs(message)]
    assert [form for english, form in translated if make_up(form) != make_up(english)] == []


@pytest.mark.parametrize(
    "wrong",
    ["auf {parent}", "{Karte} auf {parent}", "{card}[dative] auf {parent}", '"{card}{parent}'],
)
def test_a_slip_in_a_blank_is_seen(wrong):
    assert make_up("{card}[object] auf {parent}[place]") == make_up("{card} on {parent}")
    assert make_up(wrong) != make_up("{card} on {parent}")


def test_the_catalogues_hold_just_the_messages_of_the_source(tmp_path, settings):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not on PATH. Only changing a message needs it.")
    for folder in ("scorpion_site", "solitaire", "templates"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    settings.LOCALE_PATHS = [tmp_path / "solitaire/locale"]
    with chdir(tmp_path):
        call_command("makemessages", locale=["it"], verbosity=0)

    current = {(message.context, message.id) for message in messages("it", tmp_path)}
    for locale in LOCALES:
        kept = {(message.context, message.id) for message in messages(locale)}
        assert kept == current, "Run: python manage.py makemessages --all"
