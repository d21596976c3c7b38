"""Small templates, rendered once for each set of values."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=2048)
def fragment(template: str, **values: Hashable) -> SafeString:
    return render_to_string(template, values)
