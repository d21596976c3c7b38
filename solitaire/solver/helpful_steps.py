"""Which moves a hint may name. No answer here depends on which card is face down."""

from .board import DOWN, KINGS, Board, Step, play
from .steps import distinct_spaces, splits_pair, steps_into, steps_onto_suit


def most_helpful_steps(board: Board, kings_only: bool) -> list[Step]:
    """The steps that complete a run, else those that turn a card, else any others that help.

    None of them takes a card off its face-up parent, so each card moves at most twice, to a space
    and then onto its suit. That is why hints cannot go in a circle.
    """
    onto_suit = steps_onto_suit(board)
    placeable = {board[source][row] for source, row, _ in onto_suit}
    into_space = [
        step
        for step in steps_into(distinct_spaces(board)[:1], board, kings_only)
        if _card(board, step) not in placeable and not splits_pair(board, step)
    ]
    results = {step: play(board, step) for step in onto_suit + into_space}
    cards = _count(board)
    return (
        [step for step, result in results.items() if _count(result) < cards]
        or [step for step in results if _turns_card(board, step)]
        or onto_suit
        + [
            step
            for step in into_space
            if _card(board, step) in KINGS or _places_new_card(results[step], placeable)
        ]
    )


def _card(board: Board, step: Step) -> int:
    source, row, _ = step
    return board[source][row]


def _count(board: Board) -> int:
    return sum(map(len, board))


def _turns_card(board: Board, step: Step) -> bool:
    source, row, _ = step
    return row > 0 and board[source][row - 1] >= DOWN


def _places_new_card(board: Board, placeable: set[int]) -> bool:
    return any(_card(board, step) not in placeable for step in steps_onto_suit(board))
