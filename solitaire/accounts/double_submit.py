"""Makes an account's form take effect once, though a double click sends it twice.

The first request leaves a receipt in the session, and the second is answered from it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_http_methods

from .. import cookies
from ..storage.player import Player, locked_player
from ..storage.session_store import SessionMovedError, SessionStore

P = ParamSpec("P")


class Receipt(NamedTuple):
    destination: str  # a URL's name
    message: str = ""  # translated only when it is shown
    signs_out: bool = False
    discards_moves: bool = False  # even those that the browser has not sent yet


class _AlreadyDoneError(Exception):
    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


def form_page(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Answers a form that has already taken effect from its receipt, without calling the view.

    Showing the form makes the session, so that both halves of a double click lock the same one.
    """

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            with locked_once(request):
                pass
            return view(request, *args, **kwargs)
        except _AlreadyDoneError as repeat:
            return _answer(request, repeat.receipt)
        except SessionMovedError as moved:
            if receipt := _follow_moved_session(request, moved):
                return _answer(request, receipt)
            raise

    return guarded


@contextmanager
def locked_once(request: HttpRequest) -> Iterator[Player]:
    """Locks the player. If the same form got here first, `form_page` answers instead."""
    with locked_player(request) as player:
        if receipt := _receipt_in(player.session, request):
            raise _AlreadyDoneError(receipt)
        yield player


def done(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    """Leaves the receipt, and answers from it. Hold the lock."""
    request.session["receipt"] = [_form_id(request), *receipt]
    return _answer(request, receipt)


def _receipt_in(session: SessionStore, request: HttpRequest) -> Receipt | None:
    form_id, *receipt = session.get("receipt", [""])
    return Receipt(*receipt) if constant_time_compare(form_id, _form_id(request)) else None


def _follow_moved_session(request: HttpRequest, moved: SessionMovedError) -> Receipt | None:
    """Gives this request the new session too, if it was the same form that moved it."""
    successor = SessionStore(moved.successor)
    receipt = _receipt_in(successor, request)
    if receipt:
        with successor.locked():
            successor.renew()
        request.session = successor
    return receipt


def _form_id(request: HttpRequest) -> str:
    # The form's CSRF token is random and stored nowhere, so this gives no hold on a password.
    form = f"{request.path} {request.POST.urlencode()}"
    return salted_hmac("solitaire.receipt", form, algorithm="sha256").hexdigest()


def _answer(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    if receipt.message:
        list(messages.get_messages(request))  # drops the one from a double click's first half
        messages.success(request, receipt.message)
    response = redirect(receipt.destination)
    if receipt.signs_out:
        # The next page's script reads it. Clear-Site-Data would not work over plain HTTP.
        value = "discard" if receipt.discards_moves else "1"
        cookies.keep(response, "signed_out", value, for_script=True)
    return response
