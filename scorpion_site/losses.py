"""What a start should say if players have lost something since the last one."""

from collections.abc import Iterator

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing

from solitaire.models import Account
from solitaire.storage import pruning
from solitaire.storage.session_store import SessionStore

from . import environment

SESSIONS_TRIED = 5


def warnings() -> Iterator[str]:
    """Call it before the static files are built, as they show that the folder has served."""
    newest = Session.objects.exclude(pk__contains="-").order_by("-expire_date")  # no health probe
    texts = newest.values_list("session_data", flat=True)[:SESSIONS_TRIED]
    is_unused = pruning.begin_keeping_time() and not (texts or Account.objects.exists())
    if is_unused and (settings.DATA_DIR / "static" / "staticfiles.json").exists():
        yield (
            f"The database {settings.DATABASES['default']['NAME']} is empty, though this data "
            "folder has been served before. All games and accounts are gone. "
            "To get them back, stop the server and restore a backup."
        )
    if texts and not any(map(_is_signed_by_us, texts)):
        is_given = environment.text("SCORPION_SECRET_KEY")
        source = "SCORPION_SECRET_KEY" if is_given else settings.DATA_DIR / environment.KEY_FILE
        yield (
            f"The secret key in {source} is not the one that this database was used with. "
            "Players are signed out, and their tables are restored from their records. "
            "To spare those who have not come back yet, stop the server and put the old key back."
        )


def _is_signed_by_us(text: str) -> bool:
    try:
        signing.loads(text, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
