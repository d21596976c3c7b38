"""A game as JSON data. docs/architecture.md describes the format."""

from contextlib import suppress
from datetime import date
from typing import Any, TypeVar

from ..rules.deals import deal
from ..rules.notation import format_line, parse_line
from ..rules.position import IllegalMoveError, Position
from ..rules.variants import VARIANTS, Variant
from ..solver import Judgement, Level
from .clock import Clock
from .game import Game, Line, Origin, Rival
from .told import Loss, Told

FORMAT_VERSION = 4
POSITIONS_AT_HAND = 8  # in a checkpoint. Undo replays the deal only when they run out.

Save = dict[str, Any]
T = TypeVar("T")


def dump(game: Game) -> Save:
    clock, told = game.clock, game.told
    return {
        "version": FORMAT_VERSION,
        "key": game.key,
        "replay_key": game.replay_key,
        "variant": game.variant.key,
        "seed": game.seed,
        "origin": game.origin.value,
        "moves": format_line(game.moves),
        "cursor": game.cursor,
        "revision": game.revision,
        "board_revision": game.board_revision,
        "intent": game.intent,
        "clock": [clock.elapsed, clock.total, clock.read_at, clock.dealt_at],
        "proof": format_line(game.proof),
        "level": game.level and game.level.value,
        "helped": game.helped,
        "clean": game.clean,
        "ran_out": game.ran_out,
        "day": game.day and game.day.isoformat(),
        "rival": game.rival and list(game.rival),
        "hinted": list(told.hinted),
        "lost": list(told.lost),
        "loss": told.loss and [told.loss.judgement.value, format_line(told.loss.line)],
        "quiz": format_line(told.quiz),
    }


def checkpoint(game: Game) -> list[Any]:
    """Packs a position shortly before the cursor, so that `load` need not replay a long game."""
    first, *later = game.recent[-POSITIONS_AT_HAND:]
    parts = (first.face_down, first.reserve, first.runs, *first.columns)
    return [game.state, len(later), " ".join(bytes(part).hex() for part in parts)]


def load(save: Any, checkpoint: list[Any] | None = None) -> Game | None:
    """Reads a save. Gives None unless it is a whole game, in a format that this release knows.

    A checkpoint is believed, so it must come from signed storage. Otherwise each move is checked.
    """
    try:
        if save["version"] == 1:
            save = _migrate_format_1(save)
        if save["version"] == 2:
            save = _migrate_format_2(save)
        if save["version"] == 3:
            save = _migrate_format_3(save)
        return _load(save, checkpoint)
    except (KeyError, TypeError, ValueError):
        return None


def _migrate_format_1(save: Save) -> Save:
    return save | {
        "version": 2,
        "board_revision": save["revision"],
        "intent": "",
        "clock": [*save["clock"], 0],
        "level": None,
        "clean": False,  # Undo and Hint were not counted
        "rival": save["rival"] and [*save["rival"], False, ""],
    }


def _migrate_format_2(save: Save) -> Save:
    return save | {"version": 3, "ran_out": False}  # `_load` sees one that has no move left now


def _migrate_format_3(save: Save) -> Save:
    return save | {"version": 4, "hinted": [], "lost": [], "loss": None, "quiz": ""}


def _load(save: Save, checkpoint: list[Any] | None) -> Game:
    variant, seed = VARIANTS[save["variant"]], _count(save["seed"])
    moves, cursor = parse_line(_exactly(str, save["moves"])), _count(save["cursor"])
    proof = parse_line(_exactly(str, save["proof"]))
    told = _told(save)
    if save["version"] != FORMAT_VERSION or cursor > len(moves):
        raise ValueError("unknown format, or the cursor is past the last move")

    if checkpoint and checkpoint[0] == f"{save['key']}.{save['board_revision']}":
        _, steps, packed = checkpoint
        recent = tuple(_unpacked(variant, packed).along(moves[cursor - steps : cursor]))
    else:
        opening = deal(variant, seed)
        recent = tuple(opening.along(moves[:cursor]))
        recent[-1].after(moves[cursor:])
        proof = proof if _wins(opening, proof) else ()
        opening.after(told.quiz)  # these two raise if a move is illegal
        opening.after(told.loss.line if told.loss else ())

    elapsed, total, read_at, dealt_at = save["clock"]
    read_at = None if read_at is None else _count(read_at)
    return Game(
        variant,
        seed,
        Origin(save["origin"]),
        recent,
        moves,
        cursor,
        clock=Clock(_count(elapsed), _count(total), read_at, _count(dealt_at)),
        proof=proof,
        level=None if save["level"] is None else Level(save["level"]),
        helped=_exactly(bool, save["helped"]),
        clean=_exactly(bool, save["clean"]),
        ran_out=_exactly(bool, save["ran_out"]) or recent[-1].is_stuck,
        told=told,
        day=None if save["day"] is None else date.fromisoformat(save["day"]),
        rival=None if save["rival"] is None else _rival(*save["rival"]),
        key=_key(save["key"]),
        replay_key=_key(save["replay_key"]),
        revision=_count(save["revision"]),
        board_revision=_count(save["board_revision"]),
        intent=_exactly(str, save["intent"]),
    )


def _told(save: Save) -> Told:
    return Told(
        tuple(map(_count, save["hinted"])),
        tuple(map(_count, save["lost"])),
        None if save["loss"] is None else _loss(*save["loss"]),
        parse_line(_exactly(str, save["quiz"])),
    )


def _loss(judgement: object, moves: object) -> Loss:
    if not (line := parse_line(_exactly(str, moves))):
        raise ValueError("a loss has a losing move")
    return Loss(Judgement(_exactly(str, judgement)), line)


def _unpacked(variant: Variant, packed: str) -> Position:
    face_down, reserve, runs, *columns = (tuple(bytes.fromhex(part)) for part in packed.split(" "))
    return Position(variant, tuple(columns), face_down, reserve, runs)


def _wins(opening: Position, proof: Line) -> bool:
    with suppress(IllegalMoveError):
        return opening.after(proof).is_won
    return False


def _rival(moves: object, seconds: object, helped: object, replay_key: object) -> Rival:
    key = "" if replay_key == "" else _key(replay_key)
    return Rival(_count(moves), _count(seconds), _exactly(bool, helped), key)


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
    if not is_key(key):
        raise ValueError(f"{key!r} is not a key")
    return key


def is_key(text: str) -> bool:
    return text.isascii() and text.isalnum() and len(text) <= 32
