"""What a player can do. Each action takes a game and the time, and gives a game and an event."""

from collections.abc import Callable
from dataclasses import replace

from ..rules.notation import NotationError, parse_card, parse_column
from ..rules.position import DEAL, IllegalMoveError, Move
from ..solver import Assessment, Suggestion, Verdict
from . import events
from .events import Advice, Event, Obstacle, Progress, Refused
from .game import MAX_MOVES, Game, Line
from .told import Told

Effect = tuple[Game, Event]
Action = Callable[[Game, int], Effect]


def move(game: Game, now: int, *, card: str, to: str) -> Effect:
    """Moves a card to a column or, with none given, to its best place."""
    try:
        chosen = parse_card(card)
    except NotationError:
        return game, Refused(Obstacle.NOT_A_CARD)
    try:
        if to:
            return _play(game, now, Move(chosen, parse_column(to, game.variant)))
        return _play(game, now, game.position.best_move(chosen))
    except NotationError:
        return game, Refused(Obstacle.NOT_A_COLUMN)
    except IllegalMoveError as error:
        return game, Refused(error.reason, chosen)


def deal_reserve(game: Game, now: int) -> Effect:
    try:
        return _play(game, now, DEAL)
    except IllegalMoveError as error:
        return game, Refused(error.reason)


def undo(game: Game, now: int) -> Effect:
    if not game.can_undo:
        return game, Refused(Obstacle.NOTHING_TO_UNDO)
    return game.back_to(game.cursor - 1), events.Undone()


def redo(game: Game, now: int) -> Effect:
    if not game.can_redo:
        return game, Refused(Obstacle.NOTHING_TO_REDO)
    return game.redo(now), events.Moved()


def restart(game: Game, now: int) -> Effect:
    if game.is_started:
        game = replace(game.back_to(0), clock=game.clock.reset())
    return game, events.Restarted()


def list_moves(game: Game, now: int, *, to: str) -> Effect:
    """Lists the legal moves, or those to one column."""
    try:
        column = parse_column(to, game.variant) if to else None
    except NotationError:
        return game, Refused(Obstacle.NOT_A_COLUMN)
    columns = list(range(game.variant.columns)) if column is None else [column]
    if not any(legal.column in columns for legal in game.position.legal_moves()):
        return game, Refused(Obstacle.NO_MOVES_TO_LIST, column=column)
    return game, events.Listed(columns)


def report(game: Game, now: int, *, event: Event) -> Effect:
    """Changes nothing, and gives the event."""
    return game, event


def apply_advice(game: Game, now: int, *, advice: Advice) -> Effect:
    """Applies what `adviser` found out about this same position."""
    line: Line = ()
    match advice:
        case events.Hinted() if not advice.suggestion.is_forced:
            game = replace(game, clean=False)
        case events.Finished():
            line = advice.line
        case events.Guided(played=Move() as played):
            line = (played,)
        case events.Rewound(cursor=cursor) | events.Guided(cursor=int(cursor)):
            game = game if cursor == game.cursor else game.back_to(cursor)
    if isinstance(advice, events.Assessed | events.Tried | events.Guided | events.Rewound):
        game = replace(game, proof=advice.proof)
    if isinstance(advice, events.SolverAnswer):
        game = replace(game, helped=True)
    game = replace(game, told=_told_after(game, advice))
    if game.cursor + len(line) > MAX_MOVES:
        return game, Refused(Obstacle.MOVE_LIMIT)
    for step in line:
        game = game.play(step, now)
    return game, advice


def _told_after(game: Game, advice: Advice) -> Told:
    told, position = game.told, game.position
    match advice:
        case events.Hinted(Suggestion(move=Move() as named)):
            told = told.with_hint(position, named)
        case events.Rewound(move=losing, assessment=Assessment(judgement=judgement)):
            told = told.with_lost(position.play(losing))
            if not advice.is_try:
                told = told.with_judged(judgement, (*game.played, losing))
        case events.NeverWinnable():
            told = replace(told, lost=())  # there is no turning point for Hint to point back to
        case events.Tried(Verdict.UNWINNABLE) | events.Assessed(Verdict.UNWINNABLE) if game.cursor:
            told = told.with_lost(position)
        case (
            events.Assessed()
            | events.Tried(reached=events.Reached(Progress.SOLVED))
            | events.Guided(reached=events.Reached(Progress.SOLVED))
        ):
            told = replace(told, quiz=())
    return told


def _play(game: Game, now: int, move: Move) -> Effect:
    if game.cursor >= MAX_MOVES:
        return game, Refused(Obstacle.MOVE_LIMIT)
    return game.play(move, now), events.Moved()
