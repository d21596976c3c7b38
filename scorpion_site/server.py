"""Running Granian."""

import errno
import ipaddress
import multiprocessing
import os
import pkgutil
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
from django.core.management import CommandError
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

# Enough that searches and password hashing leave threads free for moves. Each may hold a
# database connection.
THREADS_PER_WORKER = 8
CONNECTIONS_PER_WORKER = 4096  # idle browsers keep theirs open
STOP_SECONDS = 3
THREAD_IDLE_SECONDS = 5


def free_address(host: str, port: int) -> str:
    """The host's IP address, if the port is free there.

    Granian binds with SO_REUSEPORT, so by itself it would share a port with another copy.
    """
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
    return str(address[0])


def urls(address: str, port: int) -> list[str]:
    hosts = [address]
    if ipaddress.ip_address(address).is_unspecified:
        hosts = ["127.0.0.1", *_network_addresses()]
    return [
        f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/" for host in hosts
    ]


def _network_addresses() -> list[str]:
    """What a phone on the same network would type."""
    unplugged = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        if name not in unplugged
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith("127.")
    ]


class _AnnouncingServer(Server):  # type: ignore[misc, valid-type]
    when_ready: Callable[[], None]

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        """Waits in the main thread: a worker forked beside another could inherit a held lock."""
        super().startup(spawn_target, target_loader)
        # Granian sets the event on a signal, or when a worker dies.
        while not self.main_loop_interrupt.wait(0.02):
            if _is_listening(self.bind_addr, self.bind_port):
                return self.when_ready()
        return None


def run(target: str, address: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    server = _AnnouncingServer(
        target,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        blocking_threads_idle_timeout=THREAD_IDLE_SECONDS,
        backpressure=CONNECTIONS_PER_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
    )
    server.when_ready = when_ready
    try:
        server.serve(target_loader=_load_in_worker)
    except SystemExit:
        # A service manager signals every process, and Granian counts a worker that ends first
        # as a crash.
        if not server.interrupt_signal:
            raise


def _is_listening(address: str, port: int) -> bool:
    ip = ipaddress.ip_address(address)
    local = ("127.0.0.1" if ip.version == 4 else "::1") if ip.is_unspecified else address
    with suppress(OSError), socket.create_connection((local, port), timeout=1):
        return True
    return False


def _load_in_worker(target: str) -> Any:
    if sys.platform != "win32":  # Ctrl+C reaches every process; the main one stops the rest
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    return pkgutil.resolve_name(target)


def _stop_with_parent() -> None:
    """After `kill -9` of the main process, a worker left behind would hold the port for ever."""
    if parent := multiprocessing.parent_process():
        # Windows never changes a parent's id, and elsewhere `is_alive` waits for later siblings.
        while parent.is_alive() and os.getppid() == parent.pid:
            time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os._exit(1)
