"""Template helpers."""

from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from .. import pips
from ..clock import format_duration
from ..rules.variants import VARIANTS

SCRIPTS = Path(__file__).parent.parent / "static" / "solitaire" / "js"
ENTRY_POINTS = ("table.js", "replay.js")

register = template.Library()
register.filter("duration", format_duration)
register.simple_tag(pips.symbols, name="pip_symbols")


@register.filter
def variant_name(key: str) -> str:
    return VARIANTS[key].name


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
@cache
def preload_modules() -> SafeString:
    """Without this, each level of imports would cost the first load a round trip."""
    names = sorted(path.name for path in SCRIPTS.glob("*.js") if path.name not in ENTRY_POINTS)
    addresses = ((static(f"solitaire/js/{name}"),) for name in names)
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
