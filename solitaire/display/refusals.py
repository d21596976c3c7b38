"""Why an action was refused, from what the player can see."""

from dataclasses import replace

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from ..game.events import Obstacle, Refused
from ..game.game import MAX_MOVES
from ..rules.cards import Card, parent_of, short_name
from ..rules.position import Objection, Position
from ..rules.spelling import excerpt
from .notice import Notice
from .words import NO_PLACE, REASONS, grouped, variant_name

# The page's script fills these in too.
NO_CHOICES = {
    "noChoice": _("No card can move right now."),
    "noChoiceTo": _("No card can move to column {column} right now."),
}

_SENTENCES: dict[Objection | Obstacle, Promise] = {
    Objection.NOT_FACE_UP: _("That card is not face up on the table."),
    Objection.NO_SUCH_COLUMN: _("That is not a column. Columns are numbered 1 to {columns}."),
    Objection.SAME_COLUMN: _("That card is already in that column."),
    Objection.FIRST_CARD: REASONS["first-card"],
    Objection.NEEDS_KING: REASONS["needs-king"],
    Objection.KING_NEEDS_SPACE: REASONS["king"],
    Objection.ALREADY_DEALT: _("The reserve has already been dealt."),
    Objection.NOTHING_TO_DEAL: _(
        "There is nothing to deal in {variant}: each reserve card moves by itself."
    ),
    Obstacle.WON: _("This game is won, and a win is final."),
    Obstacle.MOVE_LIMIT: ngettext_lazy(
        "This game has reached the limit of {limit} move. Undo or restart to go on.",
        "This game has reached the limit of {limit} moves. Undo or restart to go on.",
        MAX_MOVES,
    ),
    Obstacle.NOTHING_TO_UNDO: _("There is nothing to undo."),
    Obstacle.NOTHING_TO_REDO: _("There is nothing to redo."),
    # Translators: The moves and the four actions are typed in English.
    Obstacle.NOT_AN_ACTION: _(
        "“{typed}” is not an action. "
        "An action is a move such as 2C-2, or deal, undo, redo or restart."
    ),
    Obstacle.NOT_A_CARD: _("That is not a card. A card is a rank and a suit, such as 2C or QH."),
    Obstacle.NOT_A_COLUMN: _("That is not a column. Columns are numbered 1 to {columns}."),
    Obstacle.NO_MOVES_TO_LIST: NO_CHOICES["noChoice"],
    Obstacle.CARDS_UNSEEN: _("Auto-finish needs every card face up and the reserve dealt."),
    Obstacle.NO_CERTAIN_WIN: _("Auto-finish found no certain win from here."),
    Obstacle.NOT_RESUMABLE: _("That game is finished, or is no longer in your records."),
}


def explained(position: Position, refusal: Refused) -> Notice:
    card, reason = refusal.card, refusal.reason
    if refusal.column is not None:
        text = NO_CHOICES["noChoiceTo"].format(column=refusal.column + 1)
        notice = Notice(text=text, names_columns=True)
    elif card is None or reason in _SENTENCES:
        text = str(_SENTENCES[reason]).format(
            limit=grouped(MAX_MOVES),
            columns=position.variant.columns,
            variant=variant_name(position.variant),
            typed=excerpt(refusal.typed),
        )
        notice = Notice(text=text)
    elif not _shows(position, card):
        notice = Notice(text=str(NO_PLACE))
    else:
        notice = _where_it_goes(position, card)
        if reason is Objection.NO_PLACE:
            notice = replace(notice, text=f"{NO_PLACE} {notice.text}")
    shaken = card if card is not None and _shows(position, card) else None
    return replace(notice, outcome="refused", shaken=shaken)


def _shows(position: Position, card: Card) -> bool:
    return position.locate(card) is not None or card in position.open_reserve


def _where_it_goes(position: Position, card: Card) -> Notice:
    parent, (source, row) = parent_of(card), position.locate(card) or (None, 0)
    if parent is None:
        return Notice(
            text=str(REASONS["first-card" if source is not None and row == 0 else "king"])
        )
    column, parent_row = position.locate(parent) or (None, 0)
    if column is None:
        reason = "in-reserve" if parent in position.open_reserve else "hidden"
    elif column == source and parent_row > row:
        reason = "on-top"
    elif column == source and parent_row == row - 1:
        reason = "in-place"
    else:
        reason = "free" if position.columns[column][-1] == parent else "covered"
    sentence = str(REASONS[reason])
    return Notice(
        text=sentence.format(
            card=short_name(card), parent=short_name(parent), column=(column or 0) + 1
        ),
        names_columns="{column}" in sentence,
        wanted=None if reason == "hidden" else parent,
    )
