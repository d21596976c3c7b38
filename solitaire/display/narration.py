"""Each event as a notice."""

from dataclasses import replace
from typing import assert_never

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ..game import events
from ..game.clock import duration
from ..game.events import Event, Mishap
from ..game.game import Game
from ..rules.cards import short_name
from ..rules.position import DEAL, Move, Position
from . import advice, input_errors, refusals, words
from .card_names import SUITS, aloud, with_cards
from .notice import Notice, Offer

# The page's script fills these in too.
REPORTS = {
    # Translators: This and the next seven are only spoken, by a screen reader.
    "moved": _("Moved {card} to column {column}."),
    "dealt": _("Dealt {cards} to columns {columns}."),
    "run": _("Run of {suit} complete, {count} of 4."),
    "turned": _("Turned up {card} in column {column}."),
    "undealt": _("Undone: the reserve is back."),
    "undone": _("Undone: {card} is back in column {column}."),
    "reserved": _("Undone: {card} is back in the reserve."),
    "restarted": _("Back at the first position."),
}

LEFT_GAME = {
    "ranOut": _("Your last game counts as lost until you win it."),
    "lost": _("Your last game counts as lost until you play on."),
    "setAside": _("Your last game is set aside."),
}

MISHAPS: dict[Mishap, tuple[Promise, Offer]] = {
    Mishap.BEHIND: (
        _("The game had already moved on, so that was not played. This is the table as it stands."),
        "",
    ),
    Mishap.GONE: (_("That game has expired, or is no longer yours, so nothing was played."), ""),
    Mishap.SIGNED_OUT: (
        _(
            "That game has expired, or you were signed out, so your last moves were not played. "
            "If it is in your account, sign in and they will be."
        ),
        "sign-in",
    ),
    Mishap.STALE_PAGE: (
        _("That page was out of date, so nothing was changed. Please try again."),
        "",
    ),
    Mishap.RESTORED: (_("Your saved game was damaged, so it was restored from your records."), ""),
    Mishap.DAMAGED: (_("Your saved game was damaged and could not be opened."), ""),
    Mishap.PASSWORD_CHANGED: (
        _("You were signed out because your password was changed. Your games are in your account."),
        "sign-in",
    ),
    Mishap.ACCOUNT_CLOSED: (_("You were signed out because your account was deleted."), ""),
    Mishap.RESET: (
        _("Your records were reset on another device, and your game went with them."),
        "",
    ),
}


def notice_of(game: Game, event: Event) -> Notice:
    """Puts an event into words. `game` is as the event left it."""
    notice = _notice_of(game, event)
    if notice.text and not notice.spoken:
        return replace(notice, spoken=aloud(f"{notice.text} {notice.why}".strip()))
    return notice


def _notice_of(game: Game, event: Event) -> Notice:
    match event:
        case events.Moved():
            move = game.moves[game.cursor - 1]
            return Notice(spoken=report(game.recent[-2], move, game.position), is_as_asked=True)
        case events.Undone():
            spoken = aloud(_report_undo(game.position, game.moves[game.cursor]))
            return Notice(spoken=spoken, is_as_asked=True)
        case events.Restarted():
            return Notice(spoken=str(REPORTS["restarted"]), is_as_asked=True)
        case events.Quiet():
            return Notice()
        case events.Listed():
            return Notice(chooser=event.columns, names_columns=True)
        case events.Finished():
            return Notice(spoken=gettext("Finished."))
        case events.Refused():
            return refusals.explained(game.position, event)
        case events.Misspelt():
            text = input_errors.misspelling(event.problem, event.text)
            return Notice(text=text, outcome="refused", typed=event.typed)
        case Mishap():
            return Notice(text=str(MISHAPS[event][0]), offer=MISHAPS[event][1], outcome="behind")
        case events.Arrived():
            return _arrival(game, event)
        case events.SignedIn():
            text = gettext("You are signed in. Your records now follow you to any device.")
            return Notice(
                text=text, offer="resume" if event.way_back else "", way_back=event.way_back
            )
        case events.SignedOut():
            text = gettext("You are signed out. Your games and records stay in your account.")
            return Notice(text=text)
        case events.Warned():
            return advice.warned(event)
        case events.Hinted():
            return advice.hinted(game.position, event.suggestion)
        case events.Assessed():
            return advice.assessed(game, event)
        case events.Tried():
            return advice.tried(game, event)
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
        if rival.helped:
            challenge = gettext("A friend won this deal in {time} with the solver’s help.")
        else:
            challenge = gettext("A friend won this deal in {time}.")
        sentences.append(challenge.format(time=duration(rival.seconds)))
    if event.won_before_in is not None:
        won_before = gettext("You have already won this daily deal, in {time}.")
        sentences.append(won_before.format(time=duration(event.won_before_in)))
    if event.lost_a_game:
        sentences.append(str(LEFT_GAME["ranOut" if event.had_run_out else "lost"]))
    if event.has_earlier_attempt:
        sentences.append(gettext("You also have an unfinished game of this deal."))
    elif event.way_back and not event.lost_a_game:
        sentences.append(str(LEFT_GAME["setAside"]))
    heading = (
        gettext("New game: {variant}, deal {seed}.")
        if event.is_new
        else gettext("Back at {variant}, deal {seed}.")
    ).format(variant=words.variant_name(game.variant), seed=game.seed)
    return Notice(
        text=" ".join(sentences),
        spoken=" ".join([heading, *sentences]),
        offer="resume" if event.way_back else "",
        way_back=event.way_back,
    )


def dealt_to(count: int) -> str:
    return words.listed([str(column + 1) for column in range(count)])


def report(before: Position, move: Move, after: Position) -> str:
    """Words a move, then each run that it finished and each card that it turned up."""
    if move == DEAL:
        dealt = with_cards(str(REPORTS["dealt"]), before.reserve, words.with_commas)
        sentences = [dealt.format(columns=dealt_to(len(before.reserve)))]
    else:
        sentences = [REPORTS["moved"].format(card=short_name(move.card), column=move.column + 1)]
    for count in range(len(before.runs), len(after.runs)):
        sentences.append(REPORTS["run"].format(suit=SUITS[after.runs[count]], count=count + 1))
    for column, hidden in enumerate(after.face_down):
        if hidden < before.face_down[column]:
            turned = short_name(before.columns[column][hidden])
            sentences.append(REPORTS["turned"].format(card=turned, column=column + 1))
    return aloud(" ".join(sentences))


def _report_undo(position: Position, move: Move) -> str:
    """Words an Undo. `position` is the one that it led back to."""
    if move == DEAL:
        return str(REPORTS["undealt"])
    if spot := position.locate(move.card):
        return REPORTS["undone"].format(card=short_name(move.card), column=spot[0] + 1)
    return REPORTS["reserved"].format(card=short_name(move.card))
