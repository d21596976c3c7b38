"""Each event as a notice."""

from dataclasses import replace
from typing import assert_never

from ..game import events
from ..game.clock import duration
from ..game.events import Event, Mishap
from ..game.game import Game
from ..rules.cards import SUIT_NAMES, full_name
from ..rules.position import DEAL, RUNS_TO_WIN, Move, Position
from . import advice, refusals, words
from .notice import Notice, Offer

# The page's script fills these in too.
REPORTS = {
    "moved": "Moved {card} to column {column}.",
    "dealt": "Dealt {cards} to columns {columns}.",
    "run": f"Run of {{suit}} complete, {{count}} of {RUNS_TO_WIN}.",
    "turned": "Turned up {card} in column {column}.",
    "undealt": "Undone: the reserve is back.",
    "undone": "Undone: {card} is back in column {column}.",
    "reserved": "Undone: {card} is back in the reserve.",
    "restarted": "Back at the first position.",
}

MISHAPS: dict[Mishap, tuple[str, Offer]] = {
    Mishap.BEHIND: (
        "The game had already moved on, so that was not played. This is the table as it stands.",
        "",
    ),
    Mishap.GONE: ("That game has expired, or is no longer yours, so nothing was played.", ""),
    Mishap.SIGNED_OUT: (
        "That game has expired, or you were signed out, so your last moves were not played. "
        "If it is in your account, sign in and they will be.",
        "sign-in",
    ),
    Mishap.STALE_PAGE: ("That page was out of date, so nothing was changed. Please try again.", ""),
    Mishap.RESTORED: ("Your saved game was damaged, so it was restored from your records.", ""),
    Mishap.DAMAGED: ("Your saved game was damaged and could not be opened.", ""),
    Mishap.PASSWORD_CHANGED: (
        "You were signed out because your password was changed. Your games are in your account.",
        "sign-in",
    ),
    Mishap.ACCOUNT_CLOSED: ("You were signed out because your account was deleted.", ""),
    Mishap.RESET: ("Your records were reset on another device, and your game went with them.", ""),
}


def notice_of(game: Game, event: Event) -> Notice:
    """`game` is as the event left it."""
    notice = _notice_of(game, event)
    if notice.text and not notice.spoken:
        return replace(notice, spoken=words.aloud(f"{notice.text} {notice.why}".strip()))
    return notice


def _notice_of(game: Game, event: Event) -> Notice:
    match event:
        case events.Moved():
            move = game.moves[game.cursor - 1]
            return Notice(spoken=report(game.recent[-2], move, game.position), is_as_asked=True)
        case events.Undone():
            spoken = _report_undo(game.position, game.moves[game.cursor])
            return Notice(spoken=spoken, is_as_asked=True)
        case events.Restarted():
            return Notice(spoken=REPORTS["restarted"], is_as_asked=True)
        case events.Quiet():
            return Notice()
        case events.Listed():
            return Notice(chooser=event.columns, names_columns=True)
        case events.Finished():
            return Notice(spoken="Finished.")
        case events.Refused():
            return refusals.explained(game.position, event)
        case events.Misspelt():
            return Notice(text=event.complaint, outcome="refused", typed=event.typed)
        case Mishap():
            return Notice(text=MISHAPS[event][0], offer=MISHAPS[event][1], outcome="behind")
        case events.Arrived():
            return _arrival(game, event)
        case events.Warned():
            return advice.warned(event)
        case events.Hinted():
            return advice.hinted(game.position, event.suggestion)
        case events.Assessed():
            return advice.assessed(game, event)
        case events.Tried():
            return advice.tried(event)
        case events.Guided():
            return advice.guided(game, event)
        case events.Rewound():
            return advice.rewound(game, event)
        case events.NeverWinnable():
            return advice.never_winnable(event)
    assert_never(event)


def _arrival(game: Game, event: events.Arrived) -> Notice:
    sentences = []
    if event.from_friend and (rival := game.rival):
        how = " with the solver’s help" if rival.helped else ""
        sentences.append(f"A friend won this deal in {duration(rival.seconds)}{how}.")
    if event.won_before_in is not None:
        time = duration(event.won_before_in)
        sentences.append(f"You have already won this daily deal, in {time}.")
    if event.lost_a_game:
        sentences.append("Your last game counts as lost until you play on.")
    if event.has_earlier_attempt:
        sentences.append("You also have an unfinished game of this deal.")
    elif event.displaced_a_game and not event.lost_a_game:
        sentences.append("Your last game is set aside.")
    heading = f"{'New game:' if event.is_new else 'Back at'} {game.variant.name}, deal {game.seed}."
    return Notice(
        text=" ".join(sentences),
        spoken=" ".join([heading, *sentences]),
        offer="resume" if event.has_earlier_attempt or event.displaced_a_game else "",
    )


def dealt_to(count: int) -> str:
    return words.listed([str(column + 1) for column in range(count)])


def report(before: Position, move: Move, after: Position) -> str:
    """The move, then each run that it finished and each card that it turned up."""
    if move == DEAL:
        cards = ", ".join(map(full_name, before.reserve))
        sentences = [REPORTS["dealt"].format(cards=cards, columns=dealt_to(len(before.reserve)))]
    else:
        sentences = [REPORTS["moved"].format(card=full_name(move.card), column=move.column + 1)]
    for count in range(len(before.runs), len(after.runs)):
        sentences.append(REPORTS["run"].format(suit=SUIT_NAMES[after.runs[count]], count=count + 1))
    for column, hidden in enumerate(after.face_down):
        if hidden < before.face_down[column]:
            turned = full_name(before.columns[column][hidden])
            sentences.append(REPORTS["turned"].format(card=turned, column=column + 1))
    return " ".join(sentences)


def _report_undo(position: Position, move: Move) -> str:
    """`position` is the one that the undo led back to."""
    if move == DEAL:
        return REPORTS["undealt"]
    if spot := position.locate(move.card):
        return REPORTS["undone"].format(card=full_name(move.card), column=spot[0] + 1)
    return REPORTS["reserved"].format(card=full_name(move.card))
