"""What search engines are told: where not to go, and where a public site's pages are."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap, views
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from . import rules


class PublicPages(Sitemap):  # type: ignore[type-arg]  # generic only in the stubs
    """At the public address, whichever of its names the server was asked by."""

    def items(self) -> list[str]:
        return [reverse("table"), *rules.paths(), reverse("puzzles")]

    def location(self, item: str) -> str:
        return item

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.PUBLIC_ORIGIN).scheme

    def get_domain(self, site: object = None) -> str:
        return urlsplit(settings.PUBLIC_ORIGIN).netloc


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    if not settings.PUBLIC_ORIGIN:
        raise Http404
    return views.sitemap(request, {"pages": PublicPages})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *"]
    lines += [f"Disallow: {reverse(name)}" for name in ("daily", "account", "spare")]
    if settings.PUBLIC_ORIGIN:
        lines.append(f"Sitemap: {settings.PUBLIC_ORIGIN}{reverse('sitemap')}")
    return HttpResponse("".join(f"{line}\n" for line in lines), "text/plain")
