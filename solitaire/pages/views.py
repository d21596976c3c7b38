"""Pages that don't depend on the player's game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from ..display import preferences
from ..display.layout import lay_out
from ..display.marks import marks_of
from ..display.notice import Notice
from ..rules.deals import deal
from ..rules.notation import parse_move
from ..rules.variants import SCORPION, VARIANTS
from ..storage.health import check

EXAMPLE_SEED, EXAMPLE_MOVE, EXAMPLE_COLUMNS = 4, "2C-2", (2, 7)
SAMPLES = ("KS", "QH", "JC", "TD")
# Measured: docs/solver.md has the method.
WINNABLE_SHARES = {
    "scorpion": "12.7%",
    "wasp": "86.5%",
    "easy": "20.1%",
    "wasp2": "96.0%",
    "mice": "21.9%",
}
FELT = "#14543a"


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    before = deal(SCORPION, EXAMPLE_SEED)
    after = before.play(parse_move(EXAMPLE_MOVE))
    stages = {
        "Before": lay_out(before, marks_of(before, Notice(hint=EXAMPLE_MOVE)), playable=False),
        "After": lay_out(after, playable=False),
    }
    example = {
        stage: [layout.columns[number - 1] for number in EXAMPLE_COLUMNS]
        for stage, layout in stages.items()
    }
    variants = [
        (variant, sum(variant.face_down), WINNABLE_SHARES.get(key, "–"))
        for key, variant in VARIANTS.items()
    ]
    return render(request, "rules.html", {"example": example, "variants": variants})


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        response = redirect("table")
        preferences.remember(response, [request.POST.get("theme", ""), *request.POST.getlist("on")])
        return response
    context = {"themes": preferences.THEMES, "switches": preferences.SWITCHES, "samples": SAMPLES}
    return render(request, "settings.html", context)


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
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
    description = {
        "name": "Scorpion Solitaire",
        "short_name": "Scorpion",
        "start_url": "/",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    closed = "".join(f"Disallow: /{path}/\n" for path in ("daily", "account", "spare"))
    return HttpResponse(f"User-agent: *\n{closed}", "text/plain")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """If the query fails, the middleware answers 503."""
    check()
    return HttpResponse("ok\n", "text/plain")
