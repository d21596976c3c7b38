"""Deal numbers and variant names, as people type and paste them."""

import re
import unicodedata

from .deals import MAX_SEED
from .variants import VARIANTS, Variant

# Thousands may be grouped by one kind of mark. A dot is not one: 1.234 could be a fraction.
_NUMBER = re.compile(
    r"(?:deal\s*)?#?\s*(\d+|\d{1,3}([, '’_])\d{3}(?:\2\d{3})*)\s*[.!,)]?", re.IGNORECASE
)


class SpellingError(ValueError):
    """The text cannot be read. The message says what is wrong and what is allowed."""


def tidy(text: str) -> str:
    """Full-width forms made plain, and the invisible marks that pasting brings removed."""
    return "".join(
        # Superscripts and the like stay as they are, or 4² would be read as 42.
        char if kind == "No" else unicodedata.normalize("NFKC", char)
        for char in text
        if (kind := unicodedata.category(char)) != "Cf"
    ).strip()


def quoted(text: str) -> str:
    """Enough of someone's input for them to recognise it in a message."""
    shown = "".join(char if char.isprintable() else "�" for char in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def parse_seed(text: str) -> int | None:
    """The deal number, or None if the text is empty."""
    typed = tidy(text)
    if not typed:
        return None
    allowed = f"A deal number is a whole number from 0 to {MAX_SEED}."
    match = _NUMBER.fullmatch(typed)
    if match is None:
        raise SpellingError(f"{quoted(typed)} is not a deal number. {allowed}")
    digits = "".join(str(int(char)) for char in match[1] if char.isdecimal()).lstrip("0") or "0"
    if len(digits) > len(str(MAX_SEED)) or int(digits) > MAX_SEED:
        raise SpellingError(f"{quoted(typed)} is too large. {allowed}")
    return int(digits)


def _letters(text: str) -> str:
    return re.sub(r"[\s\-_.!,()]", "", text.casefold())


_VARIANT_SPELLINGS = {
    _letters(spelling): variant
    for variant in VARIANTS.values()
    for spelling in (variant.key, variant.name, variant.menu_label)
}


def parse_variant(text: str) -> Variant | None:
    """The variant, or None if the text is empty."""
    typed = tidy(text)
    if not typed:
        return None
    if _letters(typed) not in _VARIANT_SPELLINGS:
        *others, last = VARIANTS
        raise SpellingError(
            f"{quoted(typed)} is not a variant. The variants are {', '.join(others)} and {last}."
        )
    return _VARIANT_SPELLINGS[_letters(typed)]
