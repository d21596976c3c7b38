"""Where the server listens."""

import errno
import ipaddress
import socket

import psutil
from django.core.management import CommandError


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = min(
            socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        )
        return socket.create_server(address, family=family, dualstack_ipv6=address[0] == "::")
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None


def urls(address: str, port: int, path: str = "/") -> list[str]:
    hosts = [address]
    if ipaddress.ip_address(address).is_unspecified:
        hosts = ["127.0.0.1", *_network_addresses()]
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}{path}" for host in hosts]


def _network_addresses() -> list[str]:
    """Lists the addresses that a phone on the same network would type."""
    unplugged = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        if name not in unplugged
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith("127.")
    ]
