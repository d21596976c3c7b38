"""Works out what a board shows beside its game.

Counting a long record would slow every move, so the session keeps the figures of the last board.
They are counted again for a page load, another game, a first move and a win.
"""

from datetime import date

from django.contrib.sessions.backends.base import SessionBase

from ..game import clock
from ..game.dealer import FIRST_KIND, KINDS_OF_DEAL
from ..game.game import Game
from ..game.standing import DailyOffer, Standing, Tally
from . import current_game, dailies
from .player import Player

SITTING_MS = 4 * 3600 * 1000


def kind_of_deal(session: SessionBase) -> str:
    """Gives what New game deals: a level, "winnable" or "random". It needs no lock."""
    chosen = session.get("deals")
    return str(chosen if chosen in KINDS_OF_DEAL else FIRST_KIND)


def choose_kind_of_deal(session: SessionBase, kind: str) -> None:
    session["deals"] = kind


def standing_beside(player: Player, game: Game, today: date, *, recounts: bool) -> Standing:
    # The fields are part of the label, so that a release with others counts again.
    label = [game.key, game.is_won, today.isoformat(), *Standing._fields, *Tally._fields]
    if recounts or player.session.get("standing", {}).get("label") != label:
        player.session["standing"] = {"label": label, **_count(player, game, today)}
        player.tips.start_or_end(player.records, game)
    kept = player.session["standing"]
    return Standing(
        deals=kind_of_deal(player.session),
        tally=Tally(*kept["tally"]),
        daily=kept["daily"] and DailyOffer(*kept["daily"]),
        tip=None if game.is_won else player.tips.tip,
        own_key=kept["own_key"],
        today=today,
    )


def _count(player: Player, game: Game, today: date) -> dict[str, object]:
    daily = None if game.day == today else dailies.offer(player.records, game.variant, today)
    own = current_game.own_game(player)
    away_key = own.key if own and own.is_started and own.key != game.key else ""
    # "Back to your game" and the daily's offer share one place. After a sitting, the daily has it.
    has_place = not daily or clock.now() - game.clock.dealt_at < SITTING_MS
    return {
        "tally": player.records.tally(game.variant),
        "daily": daily,
        "own_key": away_key if has_place else "",
    }
