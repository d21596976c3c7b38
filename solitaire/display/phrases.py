"""All that the script takes from Python: the variants as data, and the markup and words that it
fills in. Nothing here is about one game. `Phrases` in the script's types.d.ts describes it.
"""

import hashlib
import json
from functools import lru_cache
from typing import Any

from django.template import Engine, Template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from ..game.events import Refused
from ..rules.cards import DECK, RUN_LENGTH, SUIT_NAMES, king_of
from ..rules.deals import deal
from ..rules.notation import CARD_CODES
from ..rules.position import Objection
from ..rules.variants import VARIANTS, Variant
from . import narration, refusals, teaching, words
from .layout import Choice, Face, lay_out

_SENTENCES = {
    "offline": "No connection. Play on: your moves will be sent when it returns.",
    "unavailable": "The server isn’t answering. Play on: your moves are kept while we try again.",
    "oneLost": "The game has moved on elsewhere. 1 move was not played.",
    "lost": "The game has moved on elsewhere. {count} moves were not played.",
    "noPlace": words.NO_PLACE,
    "folding": teaching.FOLDING,
    "asking": "Asking the solver…",
}
_NEEDS = {
    "hint": "Hint needs a connection.",
    "finish": "Auto-finish needs a connection.",
    "new": "That new game needs a connection.",
    "resume": "That game needs a connection.",
    "page": "That page needs a connection.",
    **dict.fromkeys(("check", "winning-move", "rewind"), "The solver needs a connection."),
}
_ONE_SUIT = DECK[:RUN_LENGTH]


def script() -> str:
    return _script(Engine.get_default().get_template("cards/card.html"), get_language())


@lru_cache(maxsize=16)
def _script(any_template: Template, language: str) -> str:
    """After an edit to a template under `runserver`, Django loads them all anew."""
    return f"self.phrases={json.dumps(phrases(), ensure_ascii=False, separators=(',', ':'))}"


def version() -> str:
    return hashlib.sha256(script().encode()).hexdigest()[:12]


def phrases() -> dict[str, Any]:
    kings = [Face.of(king_of(suit)) for suit in range(len(SUIT_NAMES))]
    return {
        "variants": {key: variant_data(variant) for key, variant in VARIANTS.items()},
        "ranks": {
            face.code[0]: {
                "rank": face.rank,
                "name": face.name.replace(face.suit, "{suit}"),
                "picture": face.picture.replace(face.suit, "{suit}"),
            }
            for face in map(Face.of, _ONE_SUIT)
        },
        "suits": {king.code[1]: {"suit": king.suit, "sign": king.sign} for king in kings},
        "markup": _markup(),
        "words": {
            **_SENTENCES,
            **words.LANDINGS,
            "foundations": words.FOUNDATIONS,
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
        "reserve": "" if is_open else _rendered("cards/reserve.html", layout=lay_out(opening)),
        "noDeal": refusals.explained(opening, no_deal).text,
        "dealtTo": narration.dealt_to(variant.reserve_size),
    }


def _markup() -> dict[str, str]:
    """The server's own templates, with a blank in place of each value."""
    face = Face(*(f"{{{name}}}" for name in Face._fields))
    choices = [Choice(face, [("{to}", "{landing}")])]
    return {
        "card": _rendered("cards/card.html", card={"face": face, "places": (), "is_covered": True}),
        "face": _rendered("cards/face.html", face=face, is_covered=True),
        "sample": _rendered("cards/sample.html", face=face),
        "down": _rendered("cards/card.html"),
        "slot": _rendered("cards/slot.html", column={"number": "{number}"}),
        "band": _rendered("cards/band.html", face=face, last_rank="{last}"),
        "name": _rendered("cards/name.html", face=face),
        "note": _rendered("table/note.html", notice={"text": "{html}"}),
        "noReserve": _rendered("cards/reserve.html"),
        "chooser": _rendered("table/chooser.html", choices=choices),
        "columnChooser": _rendered("table/chooser.html", choices=choices, only_column="{to}"),
        "stuck": _rendered("table/stuck.html", game={"can_undo": True}),
        "won": _rendered("table/won_unsaved.html"),
        "again": _rendered("table/again.html"),
    }


def _rendered(name: str, **context: object) -> str:
    return "".join(line.strip() for line in render_to_string(name, context).splitlines())
