"""Brings a session that an earlier release stored up to date, when it is next locked."""

from django.contrib.sessions.backends.base import SessionBase

from ..game import saves


def migrate_session(session: SessionBase) -> None:
    if "aside" in session:  # until 1.1 it also listed games that have rows, with no save
        session["unrecorded"] = [entry["save"] for entry in session.pop("aside") if entry["save"]]
    if "chosen_at" not in session and (game := saves.load(session.get("game"))):  # until 1.0
        session["chosen_at"] = max(game.clock.dealt_at, game.clock.read_at or 0) / 1000
