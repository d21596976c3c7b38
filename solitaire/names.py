"""When two spellings of an account's name are the same name."""

import re
import unicodedata

JOINERS = "\u200c\u200d"  # invisible, yet part of how Persian and Indic names are spelt

# What one keyboard types where another types the plain form. They apply to a strictly folded name.
_PLAIN_FORMS = {
    "[‘’‚‛ʼʻ′`]| \u0301": "'",  # the last is the accent key, once it is normalised
    "[“”„‟«»]": '"',
    "[-‐‒–—―−]+": "-",  # a phone turns two hyphens into a dash
    "i\u0307|ı": "i",  # Turkish İ and I have lower cases of their own
    "[يى]": "ی",  # Arabic and Persian keyboards
    "ك": "ک",
    "[\ufe0e\ufe0f\u200b\u200e\u200f]": "",  # an emoji's style, and marks that pasting brings
    r"\s+": " ",
}


def fold_name(name: str) -> str:
    """Gives the form in which two spellings of one name are equal."""
    folded, before = name, None
    # One change can lay bare another, and a form that folded further could answer to two names.
    while folded != before:
        before, folded = folded, fold_strictly(folded)
        for typed, plain in _PLAIN_FORMS.items():
            folded = re.sub(typed, plain, folded)
    return folded


def fold_strictly(name: str) -> str:
    """Folds letter case alone, as earlier releases did. Two of their names may now fold alike."""
    plain = "".join(char for char in name if char not in JOINERS)
    return unicodedata.normalize("NFKC", plain).strip().casefold()
