"""Which game is meant: by a board, by `/`, by a link, and by "your game". No other module decides.

It goes by two facts about a player, which all their devices share:

- their *own game*, which New game or `/` last dealt them. It is an `OwnGame` row;
- the game *last played*, which is the one with the latest `played_at`.

Everything else is a query over the rows. Call these functions under the player's lock.
"""

from dataclasses import replace

from django.db.models import QuerySet

from ..game import clock, saves
from ..game.batches import Batch
from ..game.game import Game
from ..models import OwnGame
from . import tickets
from .player import Player
from .records import Records, is_recorded

CLOCK_SKEW_MS = 60_000  # a time further ahead than that was written by a wrong clock


def by_key(player: Player, key: str) -> Game | None:
    """Finds one of the player's games as it now stands, wherever it is kept."""
    on_table = player.table.game
    if on_table and on_table.key == key:
        return _or_attempt_at_its_day(player, on_table)
    if recorded := player.records.find(key):
        return recorded
    own = saves.load(_own_row(player.records).values_list("data", flat=True).first())
    game = next((g for g in (*player.table.unrecorded, own) if g and g.key == key), None)
    return game and _or_attempt_at_its_day(player, game)


def for_board(player: Player, state: str, ticket: str = "") -> Game | None:
    """Finds the game that a board showed. A request with no board means the one on the table."""
    if not state:
        return on_table(player)
    key = state.partition(".")[0]
    if game := by_key(player, key):
        return game
    game = _from_ticket(player, ticket, key)
    return game and _or_attempt_at_its_day(player, game)


def for_batch(player: Player, batch: Batch) -> tuple[Game, Batch] | None:
    """Finds the game that a batch is for, and gives the batch the state that it is to be played at.

    A day has one attempt. So a daily deal that was won with no signal is played in the place of
    another device's unfinished one, from the deal and with its own clock.
    """
    game, key = for_board(player, batch.state, batch.ticket), batch.state.partition(".")[0]
    if game is None:
        return None
    has_given_way = batch.state and game.key != key and not game.is_won
    own_copy = _from_ticket(player, batch.ticket, key) if has_given_way else None
    if own_copy and batch.wins(own_copy):
        game = replace(game.back_to(0), moves=(), clock=own_copy.clock, clean=game.clean)
        return game, replace(batch, state=game.state)
    # With no state, the rest of a long batch could go to another game.
    return game, replace(batch, state=batch.state or game.state)


def on_table(player: Player) -> Game | None:
    return player.table.game and by_key(player, player.table.game.key)


def own_game(player: Player) -> Game | None:
    """Finds the player's own game, unless it is won."""
    key = _own_row(player.records).values_list("key", flat=True).first()
    game = by_key(player, key) if key else None
    return None if game is None or game.is_won else game


def for_home(player: Player) -> Game | None:
    """Finds the game that `/` shows. If it is won, or there is none, a new deal is due."""
    here, newer = on_table(player), _played_since_choice(player)
    if newer and not newer.is_won:
        return newer
    if here is None:
        return own_game(player) or player.records.latest_unfinished() or newer
    # After a win on another device, this table gives up any game but one in progress.
    if here.is_won or (newer and player.records.is_lost(here)):
        return own_game(player) or newer or here
    if newer and not here.is_started:
        return own_game(player) or here
    return here


def for_link(player: Player, linked: Game) -> Game:
    """Finds the game that a link, a typed number or the daily opens: `linked`, or one to resume."""
    if linked.day:
        attempt = player.records.last_attempt_at_day(linked)
        if attempt and not attempt.is_won:
            return attempt
    looked_at = [game for game in player.table.unrecorded if not game.is_started]
    for kept in (player.table.game, *looked_at):
        game = by_key(player, kept.key) if kept and kept.is_same_deal(linked) else None
        if game and not game.is_won and _may_stand_for(player, game, linked):
            return game
    return linked


def note_dealt(player: Player, game: Game) -> None:
    """Makes a game that `/` has dealt the player's own."""
    _set_own(player.records, game, clock.now(), by_new_game=False)


def note_new_game(player: Player, game: Game, left: Game | None, at: int) -> bool:
    """Makes a game that New game dealt the player's own, and counts the one left as lost.

    Gives whether a game was lost.
    """
    if not _has_later_own_game(player.records, at):
        _set_own(player.records, game, at, by_new_game=True)
    return left is not None and player.records.mark_lost(left)


def note_offline_new_game(player: Player, spare: Game, batch: Batch) -> None:
    """Counts a spare's first batch as New game. The game left is lost only as its page saw it."""
    left = by_key(player, batch.left.partition(".")[0])
    is_as_seen = left is not None and batch.left in (left.key, left.state)
    if not is_as_seen or batch.left == player.session.get("overtaken"):
        left = None
    note_new_game(player, spare, left, batch.when_made(spare).first)


def note_overtaken(player: Player, batch: Batch) -> None:
    """Remembers that a page's moves were refused because the game had moved on elsewhere.

    A state only counts moves. So if both devices made as many, this page's offline New game would
    name the game's real state as the one that it left, and lose a game that is being played.
    """
    player.session["overtaken"] = batch.expected_state


def note_first_move(player: Player, game: Game) -> None:
    """Makes a dealt game the player's own, if that was not stored when it was dealt.

    A prefetched `/` deals a game and stores nothing.
    """
    is_known = game.is_side_trip or _own_row(player.records).filter(key=game.key).exists()
    if not is_known and not _has_later_own_game(player.records, game.clock.dealt_at):
        _set_own(player.records, game, game.clock.dealt_at, by_new_game=False)


def note_resumed(player: Player, game: Game, at: int) -> None:
    """Takes back a slip on New game, when the player goes back before a move in the new one."""
    own = own_game(player)
    if own and (own.is_started or own.key == game.key):
        return
    if game.is_side_trip:
        _own_row(player.records).update(by_new_game=False)
    else:
        _set_own(player.records, game, at, by_new_game=False)


def note_signed_in(player: Player, guest: Records) -> None:
    """Carries a guest's own game into the account, unless the account has a better claim."""
    row = _own_row(guest).first()
    if row is None:
        return
    row.delete()
    game, dealt_at = by_key(player, row.key) or saves.load(row.data), clock.unix_ms(row.dealt_at)
    if game is None or game.is_won:
        return
    is_latest = game.is_started and not _has_later_own_game(player.records, dealt_at)
    if is_latest or own_game(player) is None:
        _set_own(player.records, game, dealt_at, by_new_game=False)


def forget_own_game(records: Records) -> None:
    _own_row(records).delete()


def _from_ticket(player: Player, ticket: str, key: str) -> Game | None:
    """Gives a ticket's unplayed game, unless it has a row by now, as another player's may."""
    game = tickets.redeem(ticket, key, player.records.account_id)
    return None if game is None or is_recorded(key) else game


def _or_attempt_at_its_day(player: Player, game: Game) -> Game:
    """Gives the player's attempt at that day in place of an unplayed daily deal.

    So however many devices have opened it, a day has one unfinished attempt. A win from before
    this copy was opened does not count: that is "Play again".
    """
    if game.is_started or game.day is None:
        return game
    return player.records.last_attempt_at_day(game, unless_won_by=game.clock.dealt_at) or game


def _may_stand_for(player: Player, game: Game, linked: Game) -> bool:
    """Whether a link resumes this game of the same deal, where the day has no attempt open."""
    if linked.day is None:
        return True
    if game.day is None:
        return game.is_started  # it becomes the day's attempt
    return game.day == linked.day and not player.records.has(game.key)


def _played_since_choice(player: Player) -> Game | None:
    """Finds what another device has played, or dealt by New game, since this table's last use."""
    records = player.records
    if records.account_id is None:
        return None  # a guest has no other device
    since, until = clock.moment(player.table.chosen_at), clock.moment(clock.now() + CLOCK_SKEW_MS)
    played = records.last_played(since, until)
    dealt = _own_row(records).filter(
        by_new_game=True, dealt_at__gt=played.played_at if played else since, dealt_at__lte=until
    )
    if key := dealt.values_list("key", flat=True).first():
        return by_key(player, key)
    game = by_key(player, played.key) if played else None
    was_left = game and records.is_lost(game) and not game.ran_out
    return None if was_left else game


def _has_later_own_game(records: Records, at: int) -> bool:
    """Whether the player has since asked for a game, or begun one that `/` dealt."""
    later = _own_row(records).filter(
        dealt_at__gt=clock.moment(at), dealt_at__lte=clock.moment(clock.now() + CLOCK_SKEW_MS)
    )
    row = later.defer("data").first()
    return row is not None and (row.by_new_game or records.has(row.key))


def _set_own(records: Records, game: Game, at: int, *, by_new_game: bool) -> None:
    columns = {
        "key": game.key,
        "dealt_at": clock.moment(at),
        "by_new_game": by_new_game,
        "data": saves.dump(game),
    }
    if not _own_row(records).update(**columns):
        OwnGame.objects.create(**records.owner, **columns)


def _own_row(records: Records) -> QuerySet[OwnGame]:
    return OwnGame.objects.filter(**records.owner)
