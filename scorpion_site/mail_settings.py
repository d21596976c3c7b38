"""Django's settings for the mail server that SCORPION_EMAIL_URL names."""

from typing import Any
from urllib.parse import unquote

from django.core.exceptions import ImproperlyConfigured

from . import environment, public_address


def mail_server() -> dict[str, Any]:
    """Nothing where the operator has set up no mail."""
    url = environment.url(
        "SCORPION_EMAIL_URL", ("smtp", "smtp+tls", "smtps"), "smtp+tls://user:password@host"
    )
    if url is None:
        return {}
    site = public_address.read()
    if site is None:
        # A reset link built from whatever Host header arrived could be pointed at a stranger.
        raise ImproperlyConfigured("SCORPION_EMAIL_URL needs SCORPION_PUBLIC_URL for its links.")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": environment.text("SCORPION_EMAIL_FROM") or f"scorpion@{site.host}",
    }
