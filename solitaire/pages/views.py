"""The app's manifest, and the health check."""

from django.conf import settings as site
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ..display import words
from ..rules.variants import SCORPION
from ..storage.health import check

FELT = "#14543a"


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
def health(request: HttpRequest) -> HttpResponse:
    """Answers 200 if the database works. If it fails, the middleware answers 503."""
    check()
    return HttpResponse("ok\n", "text/plain")
