"""A deal as this site's own pages name it, in any language: "Nr. 4", "Wasp #4"."""

import re
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

from ..rules.spelling import tidy
from ..rules.variants import VARIANTS, Variant
from .words import variant_name

LONGEST_LABEL = 80


class Label(NamedTuple):
    number: str  # as it was typed
    variant: Variant | None = None


def read_label(text: str) -> Label:
    """Takes the words from around a deal number. Text that is no label is left as it is."""
    typed = tidy(text).lower()
    match = _label_pattern().fullmatch(typed) if len(typed) <= LONGEST_LABEL else None
    if match is None or not match["words"]:
        return Label(text)
    return Label(match["number"], _variants_by_name().get(match["variant"]))


@cache
def _label_pattern() -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(_variants_by_name(), key=len, reverse=True)))
    # People leave out an abbreviation's dot, and type its "º" as "°".
    words = "|".join(
        re.escape(word).replace(r"\.", r"\.?").replace("o", "[o°]") for word in _label_words()
    )
    return re.compile(
        rf"(?:(?P<variant>{names})[\s,]*)?(?P<words>(?:(?:{words})\s*){{0,3}})(?P<number>\d.*)"
    )


@cache
def _variants_by_name() -> dict[str, Variant]:
    names: dict[str, Variant] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {tidy(variant_name(each)).lower(): each for each in VARIANTS.values()}
    return names


def _label_words() -> list[str]:
    words: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            blanks = {"variant": "", "seed": ""}
            labels = [
                gettext("Deal #%(seed)s") % blanks,
                gettext("%(variant)s, deal #%(seed)s") % blanks,
                gettext("{variant} #{seed}").format(**blanks),
            ]
        words.update(tidy(" ".join(labels)).lower().replace(",", " ").split())
    return sorted(words)
