"""Email addresses, as people paste them and as a mail server needs them."""

import re
import unicodedata

import idna

from .names import JOINERS

_WITH_NAME = re.compile(r"[^<>]*<([^<>]*)>\.?")


def tidy_address(typed: str) -> str:
    """Makes full-width forms plain, and removes what pasting brings along.

    That is invisible marks, "mailto:", a sentence's full stop, and the name in "Ann <ann@a.org>".
    """
    visible = "".join(
        char for char in typed if char in JOINERS or unicodedata.category(char) != "Cf"
    )
    plain = unicodedata.normalize("NFKC", visible).replace("。", ".").strip().strip(JOINERS)
    if named := _WITH_NAME.fullmatch(plain):
        plain = named[1].strip()
    return plain.removeprefix("mailto:").removesuffix(".")


def deliverable(typed: str) -> str:
    """Gives the address in ASCII. Raises `ValueError` if no mail could reach it."""
    local_part, _, domain = tidy_address(typed).rpartition("@")
    if not domain.isascii():
        # Django would use Python's own codec, which turns ß into ss: another domain.
        domain = idna.encode(domain, uts46=True).decode()
    address = f"{local_part}@{domain.lower()}"
    is_plain = address.isascii() and address.isprintable()
    if not (local_part and domain and is_plain) or "=?" in address:  # which a mail would decode
        raise ValueError("Mail cannot be sent to that address.")
    return address
