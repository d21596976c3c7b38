"""The project's modules that one move enters, and how often it doubles back.

A double-back is a call into `table`, `storage` or `display` after another of the three has had a
turn since its last.
"""

import subprocess
import sys
import time
from itertools import groupby
from types import FrameType

from django.test import Client

from tests.support.client import Action, batch_fields, hidden_fields
from tests.support.databases import scratch_site
from tests.support.servers import environment, run_in_release

from .harness import options, releases

LAYERS = ("solitaire.table", "solitaire.storage", "solitaire.display")


def traced_move() -> list[str]:
    """Returns the module of each call in a guest's third move of deal 4, with no tips shown."""
    client, began = Client(), time.perf_counter()
    calls: list[str] = []
    fields = hidden_fields(client.get("/?seed=4").content.decode())

    def post(path: str, values: dict[str, str]) -> None:
        calls.clear()
        sys.setprofile(note)
        response = client.post(path, fields | values, headers={"HX-Request": "true"})
        sys.setprofile(None)
        assert b'data-outcome="done"' in response.content
        fields.update(hidden_fields(response.content.decode()))

    def note(frame: FrameType, event: str, _: object) -> None:
        module = frame.f_globals.get("__name__", "")
        is_written = frame.f_code.co_filename.endswith(".py")  # unlike a dataclass's `__init__`
        if event == "call" and is_written and module.startswith(("solitaire", "scorpion_site")):
            calls.append(module)

    post("/tips/", {})
    for move in ("2C-2", "TC-1", "6C-6"):
        post("/play/", batch_fields([Action(move, time.perf_counter())], began))
    return calls


def double_backs(calls: list[str]) -> int:
    layers = [layer for module in calls for layer in LAYERS if module.startswith(layer)]
    return len(list(groupby(layers))) - len(set(layers))


def report() -> None:
    """Traces a move and prints its path. It runs in the Django shell of the release to trace."""
    calls = traced_move()
    print(*dict.fromkeys(calls), sep="\n")
    print(f"{len(set(calls))} modules, {double_backs(calls)} double-backs")


def main() -> None:
    arguments = options(__doc__, compares=True).parse_args()
    for release, (*manage, _) in releases(arguments.against).items():
        print(f"== {release} release", flush=True)
        with scratch_site(arguments.postgresql) as (folder, settings):
            site = environment(folder, settings)
            subprocess.run([*manage, "migrate", "--verbosity", "0"], env=site, check=True)
            run_in_release(manage, site, "from benchmarks.path import report; report()")


if __name__ == "__main__":
    main()
