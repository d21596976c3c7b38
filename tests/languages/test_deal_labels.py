"""A deal number is read as this site's own pages print it."""

import re
from urllib.parse import quote

import pytest
from django.conf import settings

from solitaire.rules.variants import VARIANTS
from tests.players import Player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_label_of_every_language_opens_its_deal(player, language):
    for variant in VARIANTS:
        page = Player(language=language).open(1234, variant)
        number = page.soup.select_one(".caption span").get_text()
        named = [page.soup.select_one(".caption")["data-line"], page.soup.title.string]
        assert player.get(f"/?variant={variant}&seed={quote(number)}").deal == (variant, 1234)
        for label in (re.sub(" · .*", "", text) for text in named):
            assert player.post("/new/", variant="scorpion", seed=label).deal == (variant, 1234)


@pytest.mark.parametrize("typed", ["nr 4", "NR.4", "No. 4", "n° 4", "№4", "Spiel Nr. 4."])
def test_a_label_is_read_as_people_type_it(player, typed):
    assert player.get(f"/?seed={quote(typed)}").deal == ("scorpion", 4)


@pytest.mark.parametrize("typed", ["Nr.", "Nr. -1", "Nr. 4.5", "Spider #4", "Wasp 2", "4 Nr. 5"])
def test_anything_else_is_refused(player, typed):
    assert player.get(f"/?seed={quote(typed)}").status == 400
