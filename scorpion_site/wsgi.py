"""The WSGI application, and what each process that serves it does once."""

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.urls import get_resolver

from . import connections

connection_created.connect(connections.suit_to_threads)
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorpion_site.settings")
application = get_wsgi_application()

from solitaire.storage import pruning  # noqa: E402 (models need Django set up)

pruning.start()

# A move gives up the interpreter lock at each database call, and beside a search it would wait
# the default 5 ms to get it back every time.
sys.setswitchinterval(0.001)

# Import the views now, then keep everything long-lived out of the collector's full passes.
get_resolver().reverse_dict  # noqa: B018
gc.freeze()
