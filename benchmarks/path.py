"""The project's modules that one move enters, and how often it doubles back.

A double-back is a call into `table`, `storage` or `display` after another of the three has had a
turn since its last. To trace another release, run this file from that release's checkout.
"""

import os
import sys
import tempfile
from itertools import groupby
from pathlib import Path
from types import FrameType

import django
from django.core.management import call_command
from django.test import Client

LAYERS = ("solitaire.table", "solitaire.storage", "solitaire.display")


def traced_move() -> list[str]:
    """The module of each call, for a guest's third move of deal 4, with the tips dismissed."""
    client, calls = Client(headers={"HX-Request": "true"}), []

    def move(card: str) -> bytes:
        game = client.session["game"]
        state = f"{game['key']}.{game['board_revision']}"
        sys.setprofile(note)
        response = client.post("/move/", {"card": card, "state": state})
        sys.setprofile(None)
        return response.content

    def note(frame: FrameType, event: str, _: object) -> None:
        module = frame.f_globals.get("__name__", "")
        is_written = frame.f_code.co_filename.endswith(".py")  # unlike a dataclass's `__init__`
        if event == "call" and is_written and module.startswith(("solitaire", "scorpion_site")):
            calls.append(module)

    client.get("/?seed=4")
    client.post("/tips/")
    for card in ("2C", "TC", "6C"):
        calls.clear()
        assert b'data-outcome="done"' in move(card)
    return calls


def double_backs(calls: list[str]) -> int:
    layers = [layer for module in calls for layer in LAYERS if module.startswith(layer)]
    return len(list(groupby(layers))) - len(set(layers))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sys.path.insert(0, str(Path.cwd()))
        os.environ.update(SCORPION_DATA_DIR=folder, DATABASE_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "scorpion_site.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        calls = traced_move()
    print(*dict.fromkeys(calls), sep="\n")
    print(f"{len(set(calls))} modules, {double_backs(calls)} double-backs")


if __name__ == "__main__":
    main()
