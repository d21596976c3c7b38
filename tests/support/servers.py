"""A real server on loopback, for the benchmarks and for tests that need one."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(CHECKOUT / "manage.py"))
SERVE = (*MANAGE, "serve")
START_SECONDS = STOP_SECONDS = 60

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class WorkerDiedError(Exception):
    """A worker crashed. The server would replace it, and so hide the crash."""


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int
    log: Path
    killed: set[int] = field(default_factory=set)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()

    def kill_worker(self, worker: psutil.Process) -> None:
        self.killed.add(worker.pid)
        worker.kill()

    def dead_workers(self) -> set[int]:
        """Returns the ids of the workers that died without being killed by `kill_worker`."""
        dead = set()
        for worker in self.workers if self.process.poll() is None else []:
            try:
                if worker.status() == psutil.STATUS_ZOMBIE:
                    dead.add(worker.pid)
            except psutil.NoSuchProcess:
                dead.add(worker.pid)
        dead.update(map(int, re.findall(r"Worker (\d+) died", self.log.read_text())))
        return dead - self.killed


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def environment(data_dir: Path, settings: Mapping[str, str] | None = None) -> dict[str, str]:
    """Copies the environment without the caller's game settings, so no real data is touched."""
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
    """Starts a server, waits until it is healthy, and stops it when the block ends."""
    port = port or free_port()
    arguments = [*command, "--port", str(port), "--workers", str(workers)]
    with launched(arguments, environment(data_dir, settings), port, log) as server:
        await_health(server)
        yield server


@contextmanager
def launched(
    arguments: Sequence[str], env: Mapping[str, str], port: int, log: Path | None = None
) -> Iterator[Server]:
    """Starts a server without waiting for it. With no `log`, its errors are shown when it stops."""
    with tempfile.TemporaryDirectory() as scratch:
        path = log or Path(scratch, "log")
        with path.open("wb") as file:
            stdout = file if log else subprocess.DEVNULL
            process = subprocess.Popen(arguments, env=env, stdout=stdout, stderr=file)
        server = Server(process, port, path)
        try:
            yield server
            if dead := server.dead_workers():
                raise WorkerDiedError(f"{dead} died unasked:\n{path.read_text()}")
        finally:
            process.terminate()
            try:
                process.wait(STOP_SECONDS)
            finally:
                process.kill()  # which does nothing to one that has stopped
                sys.stderr.write("" if log else path.read_text())


def await_health(server: Server) -> None:
    deadline = time.monotonic() + START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), _direct.open(f"{server.url}/healthz", timeout=5):
            return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")


def run_in_release(manage: Sequence[str], env: Mapping[str, str], code: str) -> None:
    """Runs Python in the Django shell of any release, where it can import this checkout's tools.

    That release's own packages are loaded by then, so this checkout's do not replace them.
    """
    script = f"import sys; sys.path.insert(0, {str(CHECKOUT)!r}); {code}"
    subprocess.run([*manage, "shell", "--no-imports", "-c", script], env=env, check=True)
