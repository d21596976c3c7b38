"""The WSGI application, and what each process that serves it does once."""

import gc
import os
import sys
import threading
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorpion_site.settings")
application = get_wsgi_application()

from solitaire import pruning  # noqa: E402 (models need Django set up)

_this_thread = threading.local()


class _Closer:
    def __init__(self, connection: Any) -> None:
        self.connection = connection

    def __del__(self) -> None:
        self.connection.close()


@receiver(connection_created)
def _close_when_thread_ends(connection: Any, **_: Any) -> None:
    """Granian retires idle threads, and their connections would pile up until a full collection."""
    _this_thread.closer = _Closer(connection.connection)


pruning.start()

# A move gives up the interpreter lock at each database call, and beside a search it would wait
# the default 5 ms to get it back every time.
sys.setswitchinterval(0.0002)

# Import the views now, then keep everything long-lived out of the collector's full passes.
get_resolver().reverse_dict  # noqa: B018
gc.freeze()
