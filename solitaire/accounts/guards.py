"""Decorators for the account pages, and the lock under which their forms take effect."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from .. import cookies
from ..display import error_pages
from ..htmx import HtmxRequest
from ..models import Account
from ..storage import receipts
from ..storage.auth import account_of, is_form_of
from ..storage.receipts import Receipt
from ..storage.records import Records
from ..storage.seat import Seat, seated
from ..storage.session_store import SessionMovedError

P = ParamSpec("P")


class _AlreadyDoneError(Exception):
    def __init__(self, receipt: Receipt) -> None:
        self.receipt = receipt


@contextmanager
def seated_once(request: HttpRequest) -> Iterator[Seat]:
    """The block is skipped if the same form got here first, and `form_page` answers as it did."""
    with seated(request) as seat:
        if receipt := receipts.held_by(seat.session, request):
            raise _AlreadyDoneError(receipt)
        yield seat


def done(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    """Under the lock."""
    receipts.leave(request, receipt)
    return _answer(request, receipt)


def form_page(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """A page whose form may be sent twice. Showing it makes the session that both halves lock."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            with seated_once(request):
                pass
            return view(request, *args, **kwargs)
        except _AlreadyDoneError as repeat:
            return _answer(request, repeat.receipt)
        except SessionMovedError as moved:
            if receipt := receipts.follow(request, moved):
                return _answer(request, receipt)
            raise

    return guarded


def for_members(
    view: Callable[[HttpRequest, Account], HttpResponse],
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HtmxRequest) -> HttpResponse:
        if account := account_of(request):
            if not is_form_of(request, Records(account.pk)):
                return error_pages.other_player(request, is_signed_in=True)
            return view(request, account)
        with seated_once(request):  # this very form may have just changed the session
            return redirect("sign-in")

    return guarded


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
