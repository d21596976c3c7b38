"""Deal numbers and variant names, as people type and paste them."""

import re
import unicodedata
from enum import StrEnum, auto

from .deals import MAX_SEED
from .variants import VARIANTS, Variant

# Thousands may be grouped by one kind of mark. 0.234 is a fraction, though 1.234 is not.
_NUMBER = re.compile(
    r"(?:deal\s*)?#?\s*(\d+|(?!0\.)\d{1,3}([,. '’_])\d{3}(?:\2\d{3})*)\s*[.!,)]?", re.IGNORECASE
)


class Misspelling(StrEnum):
    NOT_A_NUMBER = auto()
    TOO_LARGE = auto()
    NOT_A_VARIANT = auto()


class SpellingError(ValueError):
    """The text cannot be read. `problem` and `typed` say why, and `str` does for a log."""

    def __init__(
        self, *args: object, problem: Misspelling = Misspelling.NOT_A_NUMBER, typed: str = ""
    ) -> None:
        super().__init__(*args)
        self.problem = problem
        self.typed = typed


def tidy(text: str) -> str:
    """Full-width forms made plain, and the invisible marks that pasting brings removed."""
    return "".join(
        # Superscripts and the like stay as they are, or 4² would be read as 42.
        char if kind == "No" else unicodedata.normalize("NFKC", char)
        for char in text
        if (kind := unicodedata.category(char)) != "Cf"
    ).strip()


def excerpt(text: str) -> str:
    """Enough of someone's input for them to recognise it in a message."""
    shown = "".join(char if char.isprintable() else "�" for char in text[:40])
    return f"{shown}{'…' if len(text) > 40 else ''}"


def quoted(text: str) -> str:
    return f"“{excerpt(text)}”"


def parse_seed(text: str) -> int | None:
    """The deal number, or None if the text is empty."""
    typed = tidy(text)
    if not typed:
        return None
    match = _NUMBER.fullmatch(typed)
    if match is None:
        raise _misspelt(typed, Misspelling.NOT_A_NUMBER)
    digits = "".join(str(int(char)) for char in match[1] if char.isdecimal()).lstrip("0") or "0"
    if len(digits) > len(str(MAX_SEED)) or int(digits) > MAX_SEED:
        raise _misspelt(typed, Misspelling.TOO_LARGE)
    return int(digits)


def parse_variant(text: str) -> Variant | None:
    """The variant, or None if the text is empty."""
    typed = tidy(text)
    if not typed:
        return None
    if typed in VARIANTS:
        return VARIANTS[typed]
    letters = _letters(typed)
    for variant in VARIANTS.values():
        if letters in map(_letters, (variant.key, variant.name, variant.menu_label)):
            return variant
    raise _misspelt(typed, Misspelling.NOT_A_VARIANT)


def _letters(text: str) -> str:
    return re.sub(r"[\s\-_.!,()]", "", text.casefold()).replace("3", "three")


def _misspelt(typed: str, problem: Misspelling) -> SpellingError:
    numbers = f"a whole number from 0 to {MAX_SEED}"
    detail = {
        Misspelling.NOT_A_NUMBER: f"not a deal number ({numbers})",
        Misspelling.TOO_LARGE: f"too large for a deal number ({numbers})",
        Misspelling.NOT_A_VARIANT: f"not a variant ({', '.join(VARIANTS)})",
    }[problem]
    return SpellingError(f"{quoted(typed)}: {detail}", problem=problem, typed=typed)
