from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For the type checker: a request as `HtmxMiddleware` leaves it."""

    htmx: HtmxDetails
