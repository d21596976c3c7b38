"""Breaking ties in the Wasps, where a solver needs fewer spaces than a player who cannot peek."""

from ..rules.cards import DECK
from .board import GAP, Step, play
from .easier_table import EasierTable
from .sample import Sample


def count_spare(sample: Sample, step: Step) -> int:
    """In how many arrangements blind play then turns every card, with a space to spare."""
    if sample.variant.kings_only:
        return 0
    tables = (EasierTable.of(play(each, step), sample.variant) for each in sample.winnable)
    return sum(map(_has_spare_space, tables))


def _has_spare_space(table: EasierTable) -> bool:
    """Play the easier game, and spend each space on turning whichever card comes first."""
    while True:
        table.make_harmless_moves(tracked=())
        if not table.spaces:
            return False
        card = next(filter(table.covers_hidden_card, DECK), None)
        if card is None:
            return True
        table.move(card, GAP)
