"""Whose request this is, behind any trusted proxies."""

import ipaddress
import re

from django.conf import settings
from django.http import HttpRequest

_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


def client_address(request: HttpRequest) -> str:
    """Gives the client's IP address.

    Each trusted proxy appends its caller, so anything further left is the client's own claim.
    """
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*forwarded, request.META["REMOTE_ADDR"]]
    try:
        hop = hops[-1 - settings.PROXY_COUNT].strip()
        if with_port := _WITH_PORT.fullmatch(hop):
            hop = with_port[1] or with_port[2]
        return str(ipaddress.ip_address(hop))
    except (IndexError, ValueError):
        return str(hops[-1])
