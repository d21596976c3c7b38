"""Simulated players to measure the solver against. They use the rules alone, and never peek."""

import random
from collections.abc import Callable, Iterator
from itertools import count, pairwise
from typing import NamedTuple

from solitaire.rules.cards import KING, Card, parent_of, rank_of
from solitaire.rules.deals import deal
from solitaire.rules.position import DEAL, Move, Position
from solitaire.rules.variants import Variant
from solitaire.solver import first_winnable

Adviser = Callable[[Position], Move | None]


class Option(NamedTuple):
    move: Move
    completes_run: bool
    turns_card: bool


def plain_rule(position: Position) -> Move | None:
    """Complete a run, else turn a card, else make any move that helps, else deal the reserve."""
    if options := list(_useful_moves(position)):
        return max(options, key=lambda option: (option.completes_run, option.turns_card)).move
    return DEAL if position.can_deal else None


def casual_player(rng: random.Random) -> Adviser:
    """Returns a player who makes any useful move, and favours those that show progress 3 to 1."""

    def choose(position: Position) -> Move | None:
        in_place = {
            upper
            for column in range(position.variant.columns)
            for lower, upper in pairwise(position.face_up(column))
            if lower == parent_of(upper)
        }
        options = [option for option in _useful_moves(position) if option.move.card not in in_place]
        if not options:
            return DEAL if position.can_deal else None
        fondness = [3 if option.completes_run or option.turns_card else 1 for option in options]
        return rng.choices(options, fondness)[0].move

    return choose


def game_of(adviser: Adviser, position: Position) -> tuple[list[Move], Position]:
    """Follows the adviser until it stops or circles. Returns the moves and the last position."""
    moves, seen = [], set()
    while position not in seen and (move := adviser(position)):
        seen.add(position)
        moves.append(move)
        position = position.play(move)
    return moves, position


def _useful_moves(position: Position) -> Iterator[Option]:
    placeable = _placeable(position)
    for card, (column, *_) in position.destinations().items():
        after = position.play(Move(card, column))
        completes = len(after.runs) > len(position.runs)
        turns = sum(after.face_down) < sum(position.face_down)
        obvious = completes or turns or card in placeable or rank_of(card) == KING
        if obvious or _placeable(after) - placeable - {card}:
            yield Option(Move(card, column), completes, turns)


def _placeable(position: Position) -> set[Card]:
    """Returns the cards that can go onto their suit."""
    return {card for card, (best, *_) in position.destinations().items() if position.columns[best]}


def lost_games(variant: Variant) -> Iterator[tuple[Position, list[Move]]]:
    """Yields the casual player's games of winnable deals that end with no legal move."""
    player, seeds = casual_player(random.Random(variant.key)), count(1)
    while found := first_winnable(variant, seeds, seconds=60):
        start = deal(variant, found[0])
        moves, end = game_of(player, start)
        if end.is_stuck:
            yield start, moves
