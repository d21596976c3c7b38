"""Pages that don't depend on the player's game."""

from django.conf import settings as site
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ..display import words
from ..display.layout import lay_out
from ..display.marks import marks_of
from ..display.notice import Notice
from ..rules.deals import deal
from ..rules.notation import parse_move
from ..rules.variants import SCORPION, VARIANTS
from ..storage.health import check

EXAMPLE_SEED, EXAMPLE_MOVE, EXAMPLE_COLUMNS = 4, "2C-2", (2, 7)
# Measured: docs/solver.md has the method.
WINNABLE_SHARES = {
    "scorpion": 12.7,
    "wasp": 86.5,
    "easy": 20.1,
    "wasp2": 96.0,
    "mice": 21.9,
}
FELT = "#14543a"


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    before = deal(SCORPION, EXAMPLE_SEED)
    after = before.play(parse_move(EXAMPLE_MOVE))
    stages = {
        gettext("Before"): lay_out(
            before, marks_of(before, Notice(hint=EXAMPLE_MOVE)), playable=False
        ),
        gettext("After"): lay_out(after, playable=False),
    }
    example = {
        stage: [layout.columns[number - 1] for number in EXAMPLE_COLUMNS]
        for stage, layout in stages.items()
    }
    variants = [
        (variant, words.percent(WINNABLE_SHARES[key]) if key in WINNABLE_SHARES else "–")
        for key, variant in VARIANTS.items()
    ]
    link = f"{reverse('table')}?seed={EXAMPLE_SEED}&variant={SCORPION.key}"
    context = {"example": example, "example_link": link, "variants": variants}
    return render(request, "rules.html", context)


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    """Browsers keep it, so its address names the language."""
    icons = [
        {
            "src": static(f"solitaire/img/icon-{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in [
            ("192", 192, "any"),
            ("512", 512, "any"),
            ("maskable-512", 512, "maskable"),
        ]
    ]
    language = request.GET.get("language", "")
    with translation.override(language if language in dict(site.LANGUAGES) else site.LANGUAGE_CODE):
        names = {"name": gettext("Scorpion Solitaire"), "short_name": words.variant_name(SCORPION)}
    description = {
        **names,
        "start_url": reverse("table"),
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    closed = "".join(f"Disallow: {reverse(name)}\n" for name in ("daily", "account", "spare"))
    return HttpResponse(f"User-agent: *\n{closed}", "text/plain")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Answers 200 if the database works. If it fails, the middleware answers 503."""
    check()
    return HttpResponse("ok\n", "text/plain")
