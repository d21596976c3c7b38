"""A pseudo-language: English with no plain letter left, and 40% longer.

`python -m tests.languages.pseudo --port N` serves the game with it, for a browser set to en-XA.
"""

import os
import re
import string
import sys
from pathlib import Path

import django
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.core.management import execute_from_command_line

from scorpion_site.build_hook import LOCALE

CODE = "en-xa"
GROWTH = 0.4
ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçđéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)
UNTOUCHED = re.compile(r"(<[^>]+>|\{\w+\}|%(?:\(\w+\))?[sd%])")
SOURCES = [
    LOCALE / "de",  # for its English
    Path(django.__file__).parent / "conf/locale/en",
    Path(django.__file__).parent / "contrib/auth/locale/en",
]


def lengthened(words):
    """Each word grows, and the spaces' share goes to the words too."""
    return re.sub(
        r"([A-Za-z]+)( ?)",
        lambda word: word[1] + word[1].lower()[: round(len(word[0]) * GROWTH)] + word[2],
        words,
    ).translate(ACCENTED)


def pseudo(english):
    parts = UNTOUCHED.split(english)
    return "".join(part if at % 2 else lengthened(part) for at, part in enumerate(parts))


def install(folder):
    """Django's own messages are in it too, for the forms and the dates."""
    catalogue = Catalog(locale="en")
    for source in SOURCES:
        with (source / "LC_MESSAGES/django.po").open("rb") as file:
            for message in read_po(file):
                if message.id and message.context != "date format":
                    english = message.id
                    text = tuple(map(pseudo, english)) if message.pluralizable else pseudo(english)
                    catalogue.add(english, text, context=message.context)
    path = folder / "en_XA/LC_MESSAGES/django.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)


if __name__ == "__main__":
    install(Path(os.environ["SCORPION_DATA_DIR"], "locale"))
    os.environ.update(
        DJANGO_SETTINGS_MODULE="tests.languages.pseudo_settings", SCORPION_BUILT_STATIC="1"
    )
    execute_from_command_line(["scorpion", "serve", *sys.argv[1:]])
