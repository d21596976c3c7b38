"""The exhaustive search of the easier game."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from ..rules.cards import Card
from ..rules.variants import Variant
from .board import GAP, Board
from .budget import Meter, check_room
from .easier_table import EasierTable, Plan
from .steps import space_takers


def might_win(board: Board, variant: Variant, meter: Meter) -> bool:
    """The quickest test, with no card tracked. False proves the board lost."""
    return easier_win(EasierTable.of(board, variant), frozenset(), variant, meter) is not None


def easier_win(
    table: EasierTable, tracked: Set[Card], variant: Variant, meter: Meter
) -> Plan | None:
    """A win in the easier game, or None if there is none. The table is played on."""
    meter.spend()
    table.make_harmless_moves(tracked)
    return _Search(tracked, space_takers(variant), meter).win(table)


@dataclass(slots=True)
class _Search:
    tracked: Set[Card]
    space_takers: Sequence[Card]
    meter: Meter
    seen: set[bytes] = field(default_factory=set)

    def win(self, table: EasierTable) -> Plan | None:
        if not table.suits:
            return table.plan
        key = bytes(table.under)
        if key in self.seen:
            return None
        self.seen.add(key)
        check_room(self.seen)
        for end in table.ends:
            card = end - 1
            if card in self.tracked and not table.is_tied(card):
                plan = self.win(self._after(table, card, end))
                if plan is not None:
                    return plan
        for choice in self._uses_of_space(table) if table.spaces else ():
            plan = self.win(choice)
            if plan is not None:
                return plan
        return None

    def _uses_of_space(self, table: EasierTable) -> Iterator[EasierTable]:
        """The tables that filling a space leads to, the most promising first."""
        costly = []
        for card in filter(table.may_take_space, self.space_takers):
            choice = outlook = self._after(table, card, GAP)
            if choice.under[card] != GAP:
                # The card has left the space again, so no other use can be better.
                yield choice
                return
            if self.tracked:
                outlook = choice.copy()
                outlook.make_harmless_moves(tracked=())
            if outlook.spaces >= table.spaces:
                yield choice
            elif outlook.spaces:  # with none, it is stuck even if no more piles are built
                costly.append((-outlook.spaces, -len(outlook.plan), card, choice))
        for *_, choice in sorted(costly):
            yield choice

    def _after(self, table: EasierTable, card: Card, onto: int) -> EasierTable:
        self.meter.spend()
        table = table.copy()
        table.move(card, onto)
        table.make_harmless_moves(self.tracked)
        return table
