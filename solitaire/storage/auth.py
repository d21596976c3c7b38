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
from .records import Records
from .session_store import SessionMovedError, SessionStore

BACKEND = "django.contrib.auth.backends.ModelBackend"
# These describe the browser rather than the player, and so outlast signing out.
BROWSER_KEYS = ("renewed", "deals", "warned")


def records_of(request: HttpRequest) -> Records:
    """For pages that only read. It takes no lock and makes no session."""
    session = cast(SessionStore, request.session)
    return _records(session, lock=False) or Records()


def account_of(request: HttpRequest) -> Account | None:
    return Account.objects.filter(pk=records_of(request).account_id or 0).first()


def why_signed_out(request: HttpRequest) -> Mishap | None:
    """If another device has ended this one's sign-in, and the table has not yet said so."""
    session = cast(SessionStore, request.session)
    if SESSION_KEY in session:
        return None if _records(session, lock=False) else _end_of_sign_in(session)
    endings = (Mishap.PASSWORD_CHANGED, Mishap.ACCOUNT_CLOSED)
    return next((ending for ending in endings if ending == session.get("mishap")), None)


def is_form_of(request: HttpRequest, records: Records) -> bool:
    """Whether a form was shown to that player. A program's request may name none."""
    return request.POST.get("player", records.token) == records.token


def preferences_at(session_key: str) -> str:
    """Those of the account that the session is signed in to, if any. It reads no session."""
    sign_ins = SignIn.objects.filter(session=session_key if session_key.isalnum() else "")
    return sign_ins.values_list("account__preferences", flat=True).first() or ""


def is_name_taken(name: str) -> bool:
    return Account.objects.filter(folded_name__in=[fold_name(name), fold_strictly(name)]).exists()


def create_account(account: Account) -> bool:
    """False if someone has just taken its name."""
    try:
        with transaction.atomic():
            account.save()
    except IntegrityError:
        return False
    return True


def find_account(id_text: str) -> Account | None:
    is_id = id_text.isascii() and id_text.isdecimal() and len(id_text) < 19
    return _open_account(int(id_text), lock=False) if is_id else None


def hold_records(session: SessionStore) -> Records:
    """Under the session's lock. An account is locked too, so its devices take turns."""
    if records := _records(session, lock=True):
        return records
    why = _end_of_sign_in(session)
    _forget_account(session)
    session["mishap"] = why
    return Records(guest_id=str(session.session_key))


def hold_account(account: Account) -> bool:
    """Locks it, under the session's lock. False if it has been closed since it was read."""
    return _open_account(account.pk, lock=True) is not None


def sign_in(session: SessionStore, records: Records, account: Account) -> Records:
    """Under both locks. A guest's records join the account's, and the game on the table stays."""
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
    """Under the lock."""
    _forget_account(session)
    session.move_to_new_key()


def visit_devices(account_id: int, visit: Callable[[SessionStore, Records], None]) -> None:
    """With no lock held. Each session is locked in turn, and signed out if it should be."""
    for key in list(SignIn.objects.filter(account=account_id).values_list("session", flat=True)):
        device = SessionStore(key)
        with suppress(SessionMovedError), device.locked():  # it may have just signed out
            visit(device, hold_records(device))


def _end_of_sign_in(session: SessionStore) -> Mishap:
    is_open = find_account(session[SESSION_KEY]) is not None
    return Mishap.PASSWORD_CHANGED if is_open else Mishap.ACCOUNT_CLOSED


def _records(session: SessionStore, *, lock: bool) -> Records | None:
    """None if the session's sign-in no longer holds."""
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
