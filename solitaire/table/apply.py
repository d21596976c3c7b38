"""Applies a batch to a game and stores the result. Hint and the solver store through it too."""

from dataclasses import replace

from ..game.batches import Batch
from ..game.events import Event, Guided, Mishap, Moved, Quiet, Refused, SolverAnswer
from ..game.game import Game
from ..storage import current_game
from ..storage.player import Player
from ..storage.standing import choose_kind_of_deal

STEPS_PER_LOCK = 250  # on SQLite, every other player waits for that lock


def apply_batch(
    player: Player, batch: Batch, game: Game, played: int = 0
) -> tuple[Game, int, Event | None]:
    """Plays the batch from step `played` on, as far as one holding of the lock allows.

    Gives the game, how many steps it has now had, and the last event. There is no event while
    steps remain.
    """
    if not game.is_won and not (batch.is_aside and player.table.game):
        # A link in another tab may have pushed it off the table.
        game = player.table.choose_game(game, at=batch.when_made(game).last)
    if batch.ends_tips:
        player.tips.dismiss()
    if batch.deals and (batch.left or batch.is_resumed):
        choose_kind_of_deal(player.session, batch.deals)
    if batch.is_resumed and not game.is_won:
        current_game.note_resumed(player, game, batch.when_made(game).first)
    if mishap := player.news.take_mishap():
        return game, played, mishap

    repeated = batch.steps_already_in(game)
    if batch.is_behind(game) and not repeated:
        if not batch.steps:
            return game, played, Quiet()  # it only asks for the board
        current_game.note_overtaken(player, batch)
        return game, played, Mishap.BEHIND
    if batch.left and not game.is_started:
        current_game.note_offline_new_game(player, game, batch)

    changed, played, event = _apply_steps(player, batch, game, max(played, repeated))
    game = _store(player, batch, game, changed, played, event)
    has_more_steps = played < len(batch.steps) and not isinstance(event, Refused)
    return game, played, None if has_more_steps else event


def _apply_steps(player: Player, batch: Batch, game: Game, start: int) -> tuple[Game, int, Event]:
    """Stops after `STEPS_PER_LOCK` steps, or before the first that is refused."""
    event: Event = Quiet()
    end = min(start + STEPS_PER_LOCK, len(batch.steps))
    for index in range(start, end):
        before = game
        game, event = batch.apply_step(index, before)
        if isinstance(event, Refused):
            return game, index, event
        if isinstance(event, Moved | Guided) and game.cursor > before.cursor:
            player.tips.note_move(before, game)
    if end == len(batch.steps):
        game = game.timed(batch.now, batch.clock)
    return game, end, event


def _store(
    player: Player, batch: Batch, before: Game, game: Game, played: int, event: Event
) -> Game:
    by_solver = isinstance(event, SolverAnswer)
    if by_solver:
        player.records.note_peek(game)
    if game.state == before.state:
        return game if game == before else player.table.store(game)
    if not before.is_started:
        current_game.note_first_move(player, game)
    game = replace(game, intent=batch.intent_after(played))
    return player.table.store_moves(before, game, batch.when_made(game), by_solver=by_solver)
