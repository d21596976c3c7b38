"""What a form did, kept in the session so that sending it again gets the same answer."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from .session_store import SessionMovedError, SessionStore


class Receipt(NamedTuple):
    destination: str  # a URL's name
    message: str = ""  # translated only when it is shown
    signs_out: bool = False
    discards_moves: bool = False  # even those that the browser has not sent yet


def leave(request: HttpRequest, receipt: Receipt) -> None:
    """Under the lock."""
    request.session["receipt"] = [_form_id(request), *receipt]


def held_by(session: SessionStore, request: HttpRequest) -> Receipt | None:
    form_id, *receipt = session.get("receipt", [""])
    return Receipt(*receipt) if constant_time_compare(form_id, _form_id(request)) else None


def follow(request: HttpRequest, moved: SessionMovedError) -> Receipt | None:
    """If this same form moved the session, its sender gets the new cookie too."""
    successor = SessionStore(moved.successor)
    receipt = held_by(successor, request)
    if receipt:
        with successor.locked():
            successor.renew()
        request.session = successor
    return receipt


def _form_id(request: HttpRequest) -> str:
    # The form's CSRF token is random and stored nowhere, so this gives no hold on a password.
    form = f"{request.path} {request.POST.urlencode()}"
    return salted_hmac("solitaire.receipt", form, algorithm="sha256").hexdigest()
