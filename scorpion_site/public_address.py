"""SCORPION_PUBLIC_URL, in the form that browsers send it back."""

import ipaddress
import re
from typing import NamedTuple

import idna
from django.core.exceptions import ImproperlyConfigured

from . import environment

NAME = "SCORPION_PUBLIC_URL"
EXAMPLE = "https://cards.example.org or https://example.org/cards"
_USUAL_PORTS = {"http": 80, "https": 443}
_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)


class PublicAddress(NamedTuple):
    scheme: str
    host: str
    netloc: str
    path: str  # empty, or with a slash in front and none behind

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.netloc}"


def read() -> PublicAddress | None:
    url = environment.url(NAME, tuple(_USUAL_PORTS), EXAMPLE, may_have_path=True)
    if url is None:
        return None
    if url.username is not None:
        # It would be copied into every link that a player shares.
        raise ImproperlyConfigured(f"{NAME} must not hold a user name or password.")
    path = url.path.rstrip("/")
    if not _PATH.fullmatch(path):
        raise ImproperlyConfigured(f"{NAME} must have a path of A-Z, a-z, 0-9 and - _ . ~ only.")
    try:
        host = _as_sent(str(url.hostname))
    except ValueError:
        raise ImproperlyConfigured(f"{NAME} must look like {EXAMPLE}.") from None
    is_usual = url.port in (None, _USUAL_PORTS[url.scheme])
    return PublicAddress(url.scheme, host, host if is_usual else f"{host}:{url.port}", path)


def _as_sent(host: str) -> str:
    if ":" in host:
        return f"[{ipaddress.IPv6Address(host)}]"
    if re.fullmatch(r"[a-z0-9.-]+", host):
        return host.rstrip(".")
    # Python's own codec is older than browsers', and would turn ß into ss.
    return idna.encode(host.rstrip("."), uts46=True).decode()
