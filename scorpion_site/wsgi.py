"""The application, for `scorpion serve`, `runserver` and any other WSGI server."""

import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorpion_site.settings")
_django = get_wsgi_application()

from solitaire.storage import pruning  # noqa: E402 (its models need Django set up)

# Not at once, because a server may fork after this import, and a thread does not survive that.
request_started.connect(pruning.start)

if connection.vendor == "postgresql":
    from .postgresql import share_connections  # its driver is an optional extra

    share_connections()

# Django tries any codec that a client names, as in `charset=hex`, before a middleware can step in.
_PARAMETER_BUT_BOUNDARY = re.compile(r";(?!\s*boundary=)[^;]*", re.IGNORECASE)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    environ["CONTENT_TYPE"] = _PARAMETER_BUT_BOUNDARY.sub("", environ.get("CONTENT_TYPE", ""))
    path, prefix = environ.get("PATH_INFO", ""), settings.FORCE_SCRIPT_NAME
    if prefix and f"{path}/".startswith(f"{prefix}/"):  # the proxy has not stripped it
        environ["PATH_INFO"] = path.removeprefix(prefix)
    response = _django(environ, start_response)
    if environ["REQUEST_METHOD"] != "HEAD":
        return response
    response.close()  # Django leaves it to the server to drop the body, and Waitress does not
    return []
