"""Each event as a notice."""

from dataclasses import fields, replace
from typing import Any, assert_never

from ..game import events
from ..game.events import Event, Mishap
from ..game.game import Game
from . import advice, narration, refusals, words
from .notice import Notice, Offer

_MISHAPS: dict[Mishap, tuple[str, Offer]] = {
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
}


def notice_of(game: Game, event: Event) -> Notice:
    """`game` is as the event left it."""
    notice = _notice_of(game, event)
    if notice.text and not notice.spoken:
        return replace(notice, spoken=narration.aloud(notice.text))
    return notice


def restored(data: Any) -> Notice | None:
    """A notice from the session. Another release may have left it, with other fields."""
    if not isinstance(data, dict):
        return None
    known = {field.name for field in fields(Notice)}
    return Notice(**{name: value for name, value in data.items() if name in known})


def _notice_of(game: Game, event: Event) -> Notice:
    match event:
        case events.Moved():
            move = game.moves[game.cursor - 1]
            return Notice(spoken=narration.report(game.recent[-2], move, game.position))
        case events.Undone():
            return Notice(spoken=narration.report_undo(game.position, game.moves[game.cursor]))
        case events.Restarted():
            return Notice(spoken=narration.REPORTS["restarted"])
        case events.Quiet():
            return Notice()
        case events.Listed():
            return Notice(chooser=event.columns, names_columns=True)
        case events.Finished():
            return Notice(spoken="Finished.")
        case events.Refused():
            return refusals.explained(game.position, event)
        case events.Misspelt():
            return Notice(text=words.misspelling(event.error), outcome="refused")
        case Mishap():
            return Notice(text=_MISHAPS[event][0], offer=_MISHAPS[event][1], outcome="behind")
        case events.Arrived():
            return _arrival(game, event)
        case events.Warned():
            return advice.WARNING
        case events.Hinted():
            return advice.hinted(game.position, event.move)
        case events.Assessed():
            return advice.assessed(game, event)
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
        sentences.append(f"A friend won this deal in {words.duration(rival.seconds)}{how}.")
    if event.won_before_in is not None:
        time = words.duration(event.won_before_in)
        sentences.append(f"You have already won this daily deal, in {time}.")
    if event.has_earlier_attempt:
        sentences.append("You also have an unfinished game of this deal.")
    elif event.displaced_a_game:
        sentences.append("Your last game is set aside.")
    heading = f"{'New game:' if event.is_new else 'Back at'} {game.variant.name}, deal {game.seed}."
    return Notice(
        text=" ".join(sentences),
        spoken=" ".join([heading, *sentences]),
        offer="resume" if event.has_earlier_attempt or event.displaced_a_game else "",
    )
