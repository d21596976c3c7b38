"""What a process does to SQLite's files, as strace sees it. Python has no hook for a checkpoint."""

import re
import shutil

import pytest

# The bytes of the -shm file that SQLite locks, from its description of the WAL format.
WRITE_LOCK, CHECKPOINT_LOCK = 120, 121

_LOCKING = re.compile(
    r"(\d+) +fcntl\w*\(\d+<[^>]*-shm>, F_\w*SETLK\w*, "
    r"\{l_type=F_(WRLCK|UNLCK), l_whence=SEEK_SET, l_start=(\d+), l_len=(\d+)"
)
_WAL_CALL = re.compile(r"(\d+) +(pwrite64|fsync|fdatasync)\(\d+<[^>]*-wal>")


def tracer(file):
    """Goes before a command, which stays the child that a signal stops."""
    if not shutil.which("strace"):
        pytest.skip("strace is not on PATH.")
    calls = "trace=fcntl,pwrite64,fsync,fdatasync"
    return ("strace", "-DfyqA", "--seccomp-bpf", "-z", "-s0", "-e", calls, "-o", str(file))


def checkpoints(file):
    """For each that began, whether its own thread held the write lock."""
    writers, found = set(), []
    for thread, kind, start, length in _LOCKING.findall(file.read_text()):
        locks = range(int(start), int(start) + int(length))
        if kind == "WRLCK" and CHECKPOINT_LOCK in locks and len(locks) == 1:
            found.append(thread in writers)
        if WRITE_LOCK in locks:
            (writers.add if kind == "WRLCK" else writers.discard)(thread)
    return found


def last_calls_on_the_wal(file):
    """By thread."""
    return dict(_WAL_CALL.findall(file.read_text()))
