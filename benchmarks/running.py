"""A real server on loopback, for the benchmarks and for tests that need one."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(CHECKOUT / "manage.py"))
SERVE = (*MANAGE, "serve")
START_SECONDS = 60

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()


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
    log: Path | None = None,
) -> Iterator[Server]:
    port = port or free_port()
    arguments = [*command, "--port", str(port), "--workers", str(workers)]
    with launched(arguments, environment(data_dir, settings), port, log) as server:
        await_health(server)
        yield server


@contextmanager
def launched(
    arguments: Sequence[str], env: Mapping[str, str], port: int, log: Path | None = None
) -> Iterator[Server]:
    """A server that may not be ready yet. With no log, only its errors are shown."""
    with ExitStack() as stack:
        file = stack.enter_context(log.open("wb")) if log else None
        process = stack.enter_context(
            subprocess.Popen(arguments, env=env, stdout=file or subprocess.DEVNULL, stderr=file)
        )
        stack.callback(process.terminate)
        yield Server(process, port)


def await_health(server: Server) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), _direct.open(f"{server.url}/healthz", timeout=5):
            return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")
