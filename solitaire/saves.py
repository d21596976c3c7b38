"""A game as JSON data. docs/architecture.md describes the format."""

import zlib
from datetime import date
from typing import Any, TypeVar

from .clock import Clock
from .game import Game, Origin, Score
from .rules.deals import deal
from .rules.notation import format_line, parse_line
from .rules.position import Position
from .rules.variants import VARIANTS

FORMAT_VERSION = 1

T = TypeVar("T")


class DamagedSaveError(ValueError):
    """The data is not a whole game in a format that this release knows."""


def dump(game: Game) -> dict[str, Any]:
    position = game.position
    save = {
        "version": FORMAT_VERSION,
        "key": game.key,
        "replay_key": game.replay_key,
        "variant": game.variant.key,
        "seed": game.seed,
        "origin": game.origin.value,
        "moves": format_line(game.moves),
        "cursor": game.cursor,
        "revision": game.revision,
        "clock": [game.clock.elapsed, game.clock.total, game.clock.read_at],
        "proof": format_line(game.proof),
        "helped": game.helped,
        "day": game.day and game.day.isoformat(),
        "rival": game.rival and list(game.rival),
        "position": " ".join(
            bytes(part).hex()
            for part in (position.face_down, position.reserve, position.runs, *position.columns)
        ),
    }
    return save | {"checksum": _checksum(save)}


def load(save: Any) -> Game:
    try:
        if save["version"] != FORMAT_VERSION:
            raise ValueError(f"unknown format version {save['version']!r}")
        return _load_version_1(save)
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedSaveError(str(error)) from error


def load_if_whole(save: Any) -> Game | None:
    try:
        return load(save)
    except DamagedSaveError:
        return None


def _load_version_1(save: dict[str, Any]) -> Game:
    variant, seed = VARIANTS[save["variant"]], _count(save["seed"])
    moves, cursor = parse_line(_exactly(str, save["moves"])), _count(save["cursor"])
    proof = parse_line(_exactly(str, save["proof"]))
    if cursor > len(moves):
        raise ValueError("the cursor is past the last move")

    if save.get("checksum") == _checksum(save):
        parts = [tuple(bytes.fromhex(part)) for part in save["position"].split(" ")]
        face_down, reserve, runs, *columns = parts
        position = Position(variant, tuple(columns), face_down, reserve, runs)
    else:
        # The stored position only saves time. The moves are the truth, the redo line included.
        position = deal(variant, seed).after(moves[:cursor])
        position.after(moves[cursor:])
        proof = ()

    elapsed, total, read_at = save["clock"]
    return Game(
        variant,
        seed,
        Origin(save["origin"]),
        position,
        moves,
        cursor,
        revision=_count(save["revision"]),
        clock=Clock(_count(elapsed), _count(total), None if read_at is None else _count(read_at)),
        proof=proof,
        helped=_exactly(bool, save["helped"]),
        day=None if save["day"] is None else date.fromisoformat(save["day"]),
        rival=None if save["rival"] is None else Score(*map(_count, save["rival"])),
        key=_key(save["key"]),
        replay_key=_key(save["replay_key"]),
    )


def _checksum(save: dict[str, Any]) -> int:
    """Ties the stored position and proof to the deal and moves that they came from."""
    fields = ("variant", "seed", "moves", "cursor", "proof", "position")
    return zlib.crc32("|".join(str(save.get(name)) for name in fields).encode())


def _exactly(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not of type {kind.__name__}")
    return value


def _count(value: object) -> int:
    number = _exactly(int, value)
    if not 0 <= number < 2**53:
        raise ValueError(f"{number} is out of range")
    return number


def _key(value: object) -> str:
    key = _exactly(str, value)
    if not (key.isascii() and key.isalnum() and len(key) <= 32):
        raise ValueError(f"{key!r} is not a key")
    return key
