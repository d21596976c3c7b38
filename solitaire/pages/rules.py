"""The pages that teach the game: the rules, and one for each variant."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from ..display import words
from ..display.layout import Column, lay_out
from ..display.lessons import LESSONS
from ..display.marks import marks_of
from ..display.narration import dealt_to
from ..display.notice import Notice
from ..rules.deals import deal
from ..rules.notation import parse_move
from ..rules.spelling import SpellingError, parse_variant
from ..rules.variants import SCORPION, VARIANTS, Variant

EXAMPLE_SEED, EXAMPLE_MOVE, EXAMPLE_COLUMNS = 4, "2C-2", (2, 7)
# Measured: docs/solver.md has the method.
WINNABLE_SHARES = {
    "scorpion": 12.7,
    "wasp": 86.5,
    "easy": 20.1,
    "wasp2": 96.0,
    "mice": 21.9,
}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    link = f"{reverse('table')}?seed={EXAMPLE_SEED}&variant={SCORPION.key}"
    context = {"example": _example(), "example_link": link, "lessons": LESSONS}
    return render(request, "rules/page.html", context | _about(SCORPION))


@require_safe
def variant_rules(request: HttpRequest, name: str) -> HttpResponse:
    try:
        variant = parse_variant(name)
    except SpellingError:
        variant = None
    if variant is None:
        raise Http404
    if name != variant.key:
        return redirect("variant-rules", variant.key, permanent=True)
    return render(request, "rules/variant.html", _about(variant) | {"scorpion": SCORPION})


def paths() -> list[str]:
    """Lists the addresses of these pages, for the sitemap and the service worker."""
    return [reverse("rules"), *(reverse("variant-rules", args=[key]) for key in VARIANTS)]


def _about(variant: Variant) -> dict[str, Any]:
    return {
        "variant": variant,
        "seed": EXAMPLE_SEED,
        "layout": lay_out(deal(variant, EXAMPLE_SEED), playable=False),
        "landing": dealt_to(variant.reserve_size),
        "share": _share(variant),
        "variants": [(each, _share(each)) for each in VARIANTS.values()],
    }


def _share(variant: Variant) -> str:
    return words.percent(WINNABLE_SHARES[variant.key]) if variant.key in WINNABLE_SHARES else ""


def _example() -> dict[str, list[Column]]:
    before = deal(SCORPION, EXAMPLE_SEED)
    marks = marks_of(before, Notice(hint=EXAMPLE_MOVE))
    stages = {
        gettext("Before"): lay_out(before, marks, playable=False),
        gettext("After"): lay_out(before.play(parse_move(EXAMPLE_MOVE)), playable=False),
    }
    return {
        stage: [layout.columns[number - 1] for number in EXAMPLE_COLUMNS]
        for stage, layout in stages.items()
    }
