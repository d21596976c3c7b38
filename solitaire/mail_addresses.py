"""Email addresses, as people paste them and as a mail server needs them."""

import unicodedata

import idna

from .names import JOINERS


def tidy_address(typed: str) -> str:
    """Makes full-width forms plain, and removes the invisible marks that pasting brings."""
    visible = "".join(
        char for char in typed if char in JOINERS or unicodedata.category(char) != "Cf"
    )
    return unicodedata.normalize("NFKC", visible).strip().strip(JOINERS)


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
