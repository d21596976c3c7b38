"""Whose session this is, and how that changes.

Django's `login` is not used: it deletes the old session and replaces the CSRF token, under other
tabs and under the second half of a double click. The session's keys are Django's own.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import cast

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from ..game import clock
from ..game.events import Mishap
from ..models import Account, SignIn
from ..names import fold_name, fold_strictly
from .pending_news import PendingNews
from .records import Records
from .session_store import SessionMovedError, SessionStore

BACKEND = "django.contrib.auth.backends.ModelBackend"
# These describe the browser rather than the player, and so outlast signing out.
BROWSER_KEYS = ("renewed", "deals")


def records_of(request: HttpRequest) -> Records:
    """Gives the records for a page that only reads. It takes no lock and makes no session."""
    session = cast(SessionStore, request.session)
    return _records(session, lock=False) or Records()


def account_of(request: HttpRequest) -> Account | None:
    """Gives the account that is signed in. Use it where you would use `request.user`."""
    return Account.objects.filter(pk=records_of(request).account_id or 0).first()


def why_signed_out(request: HttpRequest) -> Mishap | None:
    """Says why another device ended this one's sign-in, if the table has not yet said so."""
    session = cast(SessionStore, request.session)
    if SESSION_KEY in session:
        return None if _records(session, lock=False) else _end_of_sign_in(session)
    mishap = PendingNews(session).peek_mishap()
    return mishap if mishap in (Mishap.PASSWORD_CHANGED, Mishap.ACCOUNT_CLOSED) else None


def is_form_of(request: HttpRequest, records: Records) -> bool:
    """Whether a form was shown to that player. A program's request may name none."""
    return request.POST.get("player", records.token) == records.token


def preferences_at(session_key: str) -> str:
    """Gives the settings of the account that a session is signed in to, without loading it."""
    sign_ins = SignIn.objects.filter(session=session_key if session_key.isalnum() else "")
    return sign_ins.values_list("account__preferences", flat=True).first() or ""


def is_name_taken(name: str) -> bool:
    return Account.objects.filter(folded_name__in=[fold_name(name), fold_strictly(name)]).exists()


def create_account(account: Account) -> bool:
    """Saves a new account. Gives False if someone has just taken its name."""
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError:
        return False
    return True


def find_account(id_text: str) -> Account | None:
    is_id = id_text.isascii() and id_text.isdecimal() and len(id_text) < 19
    return _open_account(int(id_text), lock=False) if is_id else None


def lock_records(session: SessionStore) -> Records:
    """Gives the session's records, and locks any account, so that its devices take turns.

    Hold the session's lock. A sign-in that no longer holds is ended here.
    """
    if records := _records(session, lock=True):
        return records
    why = _end_of_sign_in(session)
    _forget_account(session)
    PendingNews(session).leave_mishap(why)
    return Records(guest_id=str(session.session_key))


def lock_account(account: Account) -> bool:
    """Locks it, and gives False if it has been closed meanwhile. Hold the session's lock."""
    return _open_account(account.pk, lock=True) is not None


def sign_in(session: SessionStore, records: Records, account: Account) -> Records:
    """Signs the session in, and moves a guest's records to the account. Hold both locks."""
    if records.account_id is None:
        records.hand_to(account.pk)
    SignIn.objects.filter(session=session.session_key).delete()
    session.move_to_new_key()
    session[SESSION_KEY] = str(account.pk)
    session[BACKEND_SESSION_KEY] = BACKEND
    session[HASH_SESSION_KEY] = account.get_session_auth_hash()
    SignIn.objects.create(session_id=str(session.session_key), account=account)
    return Records(account.pk)


def sign_out(session: SessionStore) -> None:
    """Empties the session of the player, and gives it a new key. Hold its lock."""
    _forget_account(session)
    session.move_to_new_key()


def visit_devices(account_id: int, visit: Callable[[SessionStore, Records], None]) -> None:
    """Calls `visit` for each of an account's sessions, under that one's lock. Hold no lock."""
    for key in list(SignIn.objects.filter(account=account_id).values_list("session", flat=True)):
        device = SessionStore(key)
        with suppress(SessionMovedError), device.locked():  # it may have just signed out
            visit(device, lock_records(device))


def _end_of_sign_in(session: SessionStore) -> Mishap:
    is_open = find_account(session[SESSION_KEY]) is not None
    return Mishap.PASSWORD_CHANGED if is_open else Mishap.ACCOUNT_CLOSED


def _records(session: SessionStore, *, lock: bool) -> Records | None:
    """Gives the session's records, or None if its sign-in no longer holds."""
    if SESSION_KEY not in session:
        key = session.session_key or ""
        return Records(guest_id=key if key.isalnum() else "")
    account = _open_account(int(session[SESSION_KEY]), lock=lock)
    signed_in_with = session[HASH_SESSION_KEY]
    if account and constant_time_compare(signed_in_with, account.get_session_auth_hash()):
        return Records(account.pk)
    return None


def _open_account(account_id: int, *, lock: bool) -> Account | None:
    accounts = Account.objects.select_for_update(no_key=True) if lock else Account.objects.all()
    return accounts.filter(pk=account_id, is_active=True).first()


def _forget_account(session: SessionStore) -> None:
    SignIn.objects.filter(session=session.session_key).delete()
    kept = {key: session[key] for key in BROWSER_KEYS if key in session}
    session.clear()
    session.update(kept | {"tips": [], "cleared_at": clock.now()})
