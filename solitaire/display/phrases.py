"""All that the script takes from Python: the variants as data, and the markup and words that it
fills in. Nothing here is about one game. `Phrases` in the script's types.d.ts describes it.
"""

import hashlib
import json
from functools import cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from ..game.events import Refused
from ..rules.cards import DECK, RANK_LABELS, RUN_LENGTH, SUIT_NAMES, SUIT_SIGNS, full_name, king_of
from ..rules.deals import deal
from ..rules.notation import CARD_CODES
from ..rules.position import Objection
from ..rules.variants import VARIANTS, Variant
from . import card_markup, narration, refusals, words
from .notice import Notice
from .presenter import FOUNDATIONS, LANDINGS, Choice, Layout

_SENTENCES = {
    "offline": "No connection. Play on: your moves will be sent when it returns.",
    "unavailable": "The server isn’t answering. Play on: your moves are kept while we try again.",
    "oneLost": "The game has moved on elsewhere. 1 move was not played.",
    "lost": "The game has moved on elsewhere. {count} moves were not played.",
    "noPlace": words.NO_PLACE,
}
_NEEDS = {
    "hint": "Hint needs a connection.",
    "finish": "Auto-finish needs a connection.",
    "new": "New game needs a connection: no spare deal of that kind is left.",
    "resume": "That game needs a connection.",
    "page": "That page needs a connection.",
    **dict.fromkeys(("check", "winning-move", "rewind"), "The solver needs a connection."),
}
_ONE_SUIT = DECK[:RUN_LENGTH]


@cache
def script() -> str:
    return f"self.phrases={json.dumps(phrases(), ensure_ascii=False, separators=(',', ':'))}"


@cache
def version() -> str:
    return hashlib.sha256(script().encode()).hexdigest()[:12]


def phrases() -> dict[str, Any]:
    return {
        "variants": {key: variant_data(variant) for key, variant in VARIANTS.items()},
        "ranks": {
            CARD_CODES[card][0]: {
                "rank": RANK_LABELS[card],
                "name": full_name(card).replace(SUIT_NAMES[0], "{suit}"),
                "picture": card_markup.picture(card).replace(SUIT_NAMES[0], "{suit}"),
            }
            for card in _ONE_SUIT
        },
        "suits": {
            CARD_CODES[king_of(suit)][1]: {"suit": name, "sign": SUIT_SIGNS[suit]}
            for suit, name in enumerate(SUIT_NAMES)
        },
        "markup": _markup(),
        "words": {
            **_SENTENCES,
            **LANDINGS,
            "foundations": FOUNDATIONS,
            **words.DEAL_BUTTON,
            **refusals.NO_CHOICES,
        },
        "needs": _NEEDS,
        "reasons": words.REASONS,
        "reports": narration.REPORTS,
    }


def variant_data(variant: Variant) -> dict[str, Any]:
    opening = deal(variant, 0)
    is_open = variant.has_open_reserve
    no_deal = Refused(Objection.NOTHING_TO_DEAL if is_open else Objection.ALREADY_DEALT)
    return {
        "faceDown": variant.face_down,
        "isReserveOpen": is_open,
        "spaceRanks": "".join(
            CARD_CODES[card][0] for card in _ONE_SUIT if variant.takes_empty_column(card)
        ),
        "reserve": "" if is_open else _squeezed(Layout(opening, Notice()).reserve()),
        "noDeal": refusals.explained(opening, no_deal).text,
        "dealtTo": narration.dealt_to(variant.reserve_size),
    }


def _markup() -> dict[str, str]:
    """The server's own templates, with a blank in place of each value."""
    face = SafeString("{face}")
    choices = [Choice("{code}", "{name}", face, [("{to}", "{landing}")])]
    return {
        "card": card_markup.CARD.replace("{marks}", "").replace("{attributes}", ""),
        "face": card_markup.FACE,
        "down": card_markup.FACE_DOWN.format(marks=""),
        "slot": card_markup.SLOT.replace("{marks}", ""),
        "band": card_markup.BAND.replace("{first}", "{rank}"),
        "name": card_markup.CARD_NAME,
        "noReserve": _rendered("reserve"),
        "chooser": _rendered("chooser", choices=choices),
        "columnChooser": _rendered("chooser", choices=choices, only_column="{to}"),
        "stuck": _rendered("stuck", game={"can_undo": True}),
        "won": _rendered("won_unsaved"),
    }


def _rendered(name: str, **context: object) -> str:
    return _squeezed(render_to_string(f"table/{name}.html", context))


def _squeezed(markup: str) -> str:
    return "".join(line.strip() for line in markup.splitlines())
