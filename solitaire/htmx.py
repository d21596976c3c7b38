from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For the type checker: a request as `HtmxMiddleware` leaves it."""

    htmx: HtmxDetails


View = Callable[[HtmxRequest], HttpResponse]
