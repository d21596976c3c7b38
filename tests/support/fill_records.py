"""Gives an account a long record of real saves, straight into the database.

Import it once Django is set up.
"""

import random
import secrets
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle, islice

from django.db import connection, transaction

from solitaire.game import saves
from solitaire.game.game import Game, Origin
from solitaire.models import Account, GameRecord, Result
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import VARIANTS
from solitaire.solver import Level
from tests.support.games import WINNABLE

DIFFERENT_GAMES = 200
DAILY_EVERY = 30  # games


def fill(name: str, games: int) -> None:
    """Adds games to the account, of which half are won and half given up midway."""
    rows = islice(_rows(Account.objects.get(username=name)), games)
    with transaction.atomic():
        while batch := list(islice(rows, 1000)):
            GameRecord.objects.bulk_create(batch)
    connection.close()


def _rows(account: Account) -> Iterator[GameRecord]:
    chooser = random.Random(0)
    examples = [_game(chooser) for _ in range(DIFFERENT_GAMES)]
    for number, (game, save) in enumerate(cycle([(game, saves.dump(game)) for game in examples])):
        days_ago, since_daily = divmod(number, DAILY_EVERY)
        keys = {"key": secrets.token_hex(12), "replay_key": secrets.token_hex(12)}
        yield GameRecord(
            **keys,
            **{column: save[column] for column in ("variant", "seed", "origin", "level", "helped")},
            account=account,
            day=None if since_daily else date.today() - timedelta(days_ago),
            result=Result.WON if game.is_won else Result.LOST,
            moves=game.cursor,
            seconds=0,
            revision=0,
            data=save | keys,
        )


def _game(chooser: random.Random) -> Game:
    variant, seed, line = chooser.choice(WINNABLE)
    moves = parse_line(" ".join(chooser.choice([line, line[: len(line) // 2]])))
    game = Game.dealt(VARIANTS[variant], seed, 0, chooser.choice(list(Origin)))
    return replace(
        game,
        recent=(game.position.after(moves),),
        moves=moves,
        cursor=len(moves),
        level=chooser.choice(list(Level)),
    )
