"""All that the script takes from Python: the variants as data, and the markup and words that it
fills in. Nothing here is about one game. `Phrases` in the script's types.d.ts describes it.
"""

import hashlib
import json
from functools import lru_cache
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.template import Engine, Template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext_lazy as _

from ..game.events import Refused
from ..rules.cards import DECK, RUN_LENGTH, SUIT_NAMES, Card, king_of
from ..rules.deals import deal
from ..rules.notation import CARD_CODES
from ..rules.position import Objection
from ..rules.variants import VARIANTS, Variant
from . import narration, refusals, teaching, words
from .card_names import NAMES, SUITS, SUITS_IN_NAMES
from .layout import Choice, Face, lay_out

_SENTENCES = {
    "offline": _("No connection. Play on: your moves will be sent when it returns."),
    "unavailable": _(
        "The server isn’t answering. Play on: your moves are kept while we try again."
    ),
    "keepOpen": _(
        "Keep this page open: your moves are not saved yet, and this browser can’t store them."
    ),
    "noPlace": words.NO_PLACE,
    "folding": teaching.FOLDING,
    "asking": _("Asking the solver…"),
    "waiting": _("Waiting for the server…"),
    "otherLevel": _("That level needs a connection. You can play another level now."),
    "toTable": _("Back to the table"),
    "noSpare": _("No stored deal is left."),
    # Translators: A button. The level is such as "Gentle" or "Random deal".
    "dealOther": _("New game: {level}"),
    **narration.LEFT_GAME,
}
_NEEDS = {
    "hint": _("Hint needs a connection."),
    "finish": _("Auto-finish needs a connection."),
    "daily": _("That daily deal needs a connection."),
    "new": _("That new game needs a connection."),
    "resume": _("That game needs a connection."),
    "page": _("That page needs a connection."),
    **dict.fromkeys(("check", "winning-move", "rewind"), _("The solver needs a connection.")),
}
_ONE_SUIT = DECK[:RUN_LENGTH]
# One of each plural form. The script takes the sentence of the count that is like its own.
_SAMPLE_COUNTS = (1, 2, 5)


def script() -> str:
    return _script(Engine.get_default().get_template("cards/card.html"), get_language())


@lru_cache(maxsize=16)
def _script(any_template: Template, language: str) -> str:
    """Writes the script.

    After an edit under `runserver`, the template is a new object and the cache misses.
    """
    text = json.dumps(phrases(), cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":"))
    return f"self.phrases={text}"


def address() -> str:
    version = hashlib.sha256(script().encode()).hexdigest()[:12]
    return reverse("phrases", args=[get_language(), version])


def phrases() -> dict[str, Any]:
    return {
        "language": get_language(),
        "offlineModule": static("solitaire/js/lazy/offline.js"),
        "variants": {key: variant_data(variant) for key, variant in VARIANTS.items()},
        "ranks": {CARD_CODES[card][0]: _rank_data(card) for card in _ONE_SUIT},
        "suits": {
            CARD_CODES[king_of(suit)][1]: _suit_data(suit) for suit in range(len(SUIT_NAMES))
        },
        "markup": _markup(),
        "words": {
            **_SENTENCES,
            **words.LANDINGS,
            "foundations": words.FOUNDATIONS,
            "comma": words.COMMA,
            **words.DEAL_BUTTON,
            **refusals.NO_CHOICES,
        },
        "counted": {
            name: {count: sentence(count) for count in _SAMPLE_COUNTS}
            for name, sentence in {"moves": words.moves, "lost": lost_moves}.items()
        },
        "needs": _NEEDS,
        "reasons": words.REASONS,
        "reports": narration.REPORTS,
    }


def lost_moves(count: int) -> str:
    return ngettext(
        "The game has moved on elsewhere. {count} move was not played.",
        "The game has moved on elsewhere. {count} moves were not played.",
        count,
    )


def _rank_data(card: Card) -> dict[str, str]:
    """Gives a rank's label, picture and names.

    A form of its name is left out where it is the plain one.
    """
    face = Face.of(card)
    names = {form: ranks[card].format(suit="{ofSuit}") for form, ranks in NAMES.items()}
    return {
        "rank": face.rank,
        "picture": face.picture.replace(face.suit, "{suit}"),
        "name": names[""],
        **{form: name for form, name in names.items() if name != names[""]},
    }


def _suit_data(suit: int) -> dict[str, object]:
    face = Face.of(king_of(suit))
    return {
        "suit": face.suit,
        "sign": face.sign,
        "word": SUITS[suit],
        "ofSuit": SUITS_IN_NAMES[suit],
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
        "reserve": ""
        if is_open
        else _rendered("cards/reserve.html", reserve=lay_out(opening).reserve),
        "noDeal": refusals.explained(opening, no_deal).text,
        "dealtTo": narration.dealt_to(variant.reserve_size),
    }


def _markup() -> dict[str, str]:
    """Renders the server's own templates, with a blank in place of each value."""
    face = Face(*(f"{{{name}}}" for name in Face._fields))
    choices = [Choice(face, [("{to}", "{landing}")])]
    # No button has this offer's name, so the note gets an empty row for the script to put one in.
    with_offer = {"text": "{html}", "offer": "blank", "is_lasting": True}
    return {
        "card": _rendered("cards/card.html", card={"face": face, "to": "", "is_covered": True}),
        "face": _rendered("cards/face.html", face=face, is_covered=True),
        "sample": _rendered("cards/sample.html", face=face),
        "down": _rendered("cards/card.html"),
        "slot": _rendered("cards/slot.html", number="{number}"),
        "band": _rendered("cards/band.html", face=face, last_rank="{last}"),
        "name": _rendered("cards/name.html", face=face),
        "note": _rendered("table/note.html", notice={"text": "{html}"}),
        "offerNote": _rendered("table/note.html", notice=with_offer),
        "newGame": _rendered("table/offer.html", notice={"offer": "new-game"}),
        "wayBack": _rendered("table/way_back.html", key="{key}", deal="{deal}"),
        "ownGame": _rendered("table/own_game.html", own_key="{key}"),
        "today": _rendered("table/today.html", variant="{variant}"),
        "finish": _rendered("cards/reserve.html", can_finish=True),
        "noReserve": _rendered("cards/reserve.html"),
        "chooser": _rendered("table/chooser.html", choices=choices),
        "columnChooser": _rendered("table/chooser.html", choices=choices, only_column="{to}"),
        "stuck": _rendered("table/stuck.html", game={"can_undo": True}),
        "won": _rendered("table/won_unsaved.html"),
        "again": _rendered("table/again.html"),
    }


def _rendered(name: str, **context: object) -> str:
    return "".join(line.strip() for line in render_to_string(name, context).splitlines())
