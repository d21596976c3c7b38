"""Django's settings for the mail server that SCORPION_EMAIL_URL names.

No refusal repeats the address, because it may hold a password.
"""

import ipaddress
import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.headerregistry import Address
from typing import Any
from urllib.parse import SplitResult, unquote

from django.core.exceptions import ImproperlyConfigured

from solitaire.mail_addresses import deliverable

from . import environment, public_address

NAME = "SCORPION_EMAIL_URL"
PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?")


def mail_server() -> dict[str, Any]:
    """Gives Django's mail settings, or none where the operator has set up no mail."""
    _refuse_what_would_be_misread(environment.text(NAME))
    url = environment.url(NAME, tuple(PORTS), "smtp+tls://user:password@host")
    if url is None:
        return {}
    if not _is_host(str(url.hostname)):
        raise ImproperlyConfigured(f"{NAME} must name a host, with a colon before any port.")
    _refuse_unsafe_sign_in(url)
    site = public_address.read()
    if site is None:
        # A reset link built from whatever Host header arrived could be pointed at a stranger.
        raise ImproperlyConfigured(f"{NAME} needs SCORPION_PUBLIC_URL for its links.")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or PORTS[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": _sender() or f"scorpion@{site.host}",
    }


def _refuse_what_would_be_misread(text: str) -> None:
    after_scheme = text.partition("://")[2].removesuffix("/")
    if any(sign in after_scheme for sign in "/?#"):
        raise ImproperlyConfigured(
            f"{NAME} must have nothing after its host and port. For TLS, begin it with "
            "smtp+tls:// or smtps://. In a password, write # as %23, / as %2F and ? as %3F."
        )
    sign_in = unquote(after_scheme.rpartition("@")[0])
    if any(sign in after_scheme.rpartition("@")[0] for sign in "[]"):
        raise ImproperlyConfigured(f"{NAME} must have [ as %5B and ] as %5D in its password.")
    if not (sign_in.isascii() and sign_in.isprintable()):  # smtplib sends nothing else
        raise ImproperlyConfigured(f"{NAME} must have a user and password of printable ASCII.")


def _refuse_unsafe_sign_in(url: SplitResult) -> None:
    if bool(url.username) != bool(url.password):  # Django would not sign in at all
        raise ImproperlyConfigured(f"{NAME} must have both a user and a password, or neither.")
    if url.password and url.scheme == "smtp" and not _is_loopback(str(url.hostname)):
        raise ImproperlyConfigured(
            f"{NAME} would send its password unencrypted. Begin it with smtp+tls:// or smtps://."
        )


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _sender() -> str:
    text = environment.text("SCORPION_EMAIL_FROM")
    if not text:
        return ""
    name = text.rpartition("<")[0].strip().strip('"')
    with suppress(ValueError, HeaderParseError):
        address = deliverable(text)
        if _is_host(address.rpartition("@")[2]):
            return str(Address(name, addr_spec=address))
    raise ImproperlyConfigured(
        "SCORPION_EMAIL_FROM must look like cards@example.org or Scorpion <cards@example.org>."
    )


def _is_host(text: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(text) is not None
    return bool(_HOST_NAME.fullmatch(text))
