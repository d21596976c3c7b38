"""A real server on loopback, for the benchmarks and for tests that need one."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
SERVE = (sys.executable, str(CHECKOUT / "manage.py"), "serve")
START_SECONDS = 30

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def environment(data_dir: Path, settings: Mapping[str, str] | None = None) -> dict[str, str]:
    """The caller's environment less its own game settings, so that no real data is touched."""
    ours = ("SCORPION_", "DATABASE_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {**inherited, "SCORPION_DATA_DIR": str(data_dir), **(settings or {})}


@contextmanager
def serving(
    data_dir: Path,
    *,
    workers: int = 1,
    port: int | None = None,
    settings: Mapping[str, str] | None = None,
    command: Sequence[str] = SERVE,
) -> Iterator[Server]:
    port = port or free_port()
    arguments = [*command, "--port", str(port), "--workers", str(workers)]
    env = environment(data_dir, settings)
    with subprocess.Popen(arguments, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            server = Server(process, port)
            _await_health(server)
            yield server
        finally:
            process.terminate()


def _await_health(server: Server) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), _direct.open(f"{server.url}/healthz", timeout=5):
            return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")
