"""Gives an account a long record of real saves, straight into the database.

Import it once Django is set up.
"""

import random
from dataclasses import replace
from datetime import date, timedelta

from django.db import connection, transaction

from solitaire import saves
from solitaire.game import Game, Origin
from solitaire.models import Account
from solitaire.records import Records
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import VARIANTS

from .games import WINNABLE

DAILY_EVERY = 30  # games


def fill(name: str, games: int) -> None:
    """Half are won, and half given up midway."""
    records, chooser = Records(Account.objects.get(username=name), None), random.Random(0)
    with transaction.atomic():
        for number in range(games):
            variant, seed, line = chooser.choice(WINNABLE)
            moves = parse_line(" ".join(chooser.choice([line, line[: len(line) // 2]])))
            game = Game.dealt(VARIANTS[variant], seed, chooser.choice(list(Origin)))
            days_ago, since_daily = divmod(number, DAILY_EVERY)
            game = replace(
                game,
                position=game.position.after(moves),
                moves=moves,
                cursor=len(moves),
                day=None if since_daily else date.today() - timedelta(days_ago),
            )
            records.add(game, saves.dump(game))
            records.mark_lost(game)
    connection.close()
