"""A proof of loss: an easier game, quick to play out, that still cannot be won."""

from ..rules.cards import KING
from ..rules.position import COLUMNS
from .board import ACES, DOWN, GAP, GAP_BYTE, KINGS, RESERVE, TURN_UP, Board

_NOTHING = 254  # what a reserve card lies on
_PLACES = bytes(range(256))
_PARENTS = {ace: bytes(range(ace + 1, ace + KING + 1)) for ace in ACES}


def might_win(board: Board, kings_only: bool) -> bool:
    """False only if the board is lost."""
    piles = [b"", *board[:COLUMNS], *[bytes([_NOTHING, card]) for card in board[RESERVE]], b""]
    table = GAP_BYTE.join(piles)
    cards = table.translate(TURN_UP)
    place = bytes.maketrans(cards, _PLACES[: len(cards)])
    under = bytearray(bytes.maketrans(cards[1:], table[:-1]))
    ends = [pile[-1] if pile else GAP for pile in piles[1:-1]]
    suits = sum(ace in cards for ace in ACES)
    return _play_out(bytearray(table), under, place, ends, [], 0, suits, kings_only)


def _play_out(
    table: bytearray,
    under: bytearray,
    place: bytes,
    ends: list[int],
    aces: list[int],
    spaces: int,
    suits: int,
    kings_only: bool,
) -> bool:
    moved = True
    while moved:
        moved = False
        waiting = []
        for end in ends:
            while end < DOWN and end not in ACES:
                card = end - 1
                at = place[card]
                if table[at] >= DOWN and table[at + 1] != GAP:
                    break
                if at < place[end] and table.find(GAP, at, place[end] + 1) < 0:
                    break
                table[at] = GAP
                end, under[card] = TURN_UP[under[card]], end
                moved = True
            if end == GAP:
                spaces += 1
            elif end in ACES:
                aces.append(end)
            elif end != _NOTHING:
                waiting.append(end)
        ends = waiting
        for ace in aces[:]:
            if under.startswith(_PARENTS[ace], ace):
                aces.remove(ace)
                suits -= 1
                table[place[ace + KING]] = GAP
                ends.append(TURN_UP[under[ace + KING]])
                under[ace + KING] = GAP
                moved = True
    if not suits or (spaces and not kings_only):
        return True
    for king in KINGS if spaces else ():
        at = place[king]
        if (
            under[king] < _NOTHING
            and under[king] != king
            and (table[at] < DOWN or table[at + 1] == GAP)
        ):
            new_table, new_under = table[:], under[:]
            new_table[at] = new_under[king] = GAP
            new_ends = [*ends, TURN_UP[under[king]]]
            if _play_out(new_table, new_under, place, new_ends, aces[:], spaces - 1, suits, True):
                return True
    return False
