"""Signing up, in and out, and changing an account. Hashing is slow, so it comes before the lock."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db import Error as DatabaseError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from .. import cookies
from ..background.jobs import long_job
from ..client_address import client_address
from ..display import error_pages, preferences
from ..display.news import News
from ..game import events
from ..models import Account
from ..rules.variants import VARIANTS
from ..storage import auth, pruning
from ..storage.account_deletion import close_account, delete_closed_account
from ..storage.following import game_to_open
from ..storage.limits import PASSWORD_CHECKS, SIGN_UPS
from ..storage.receipts import Receipt
from ..storage.seat import Seat
from . import forms
from .guards import done, for_members, form_page, seated_once


@require_safe
@for_members
def account(request: HttpRequest, account: Account) -> HttpResponse:
    return show(request, "account", account=account, variants=VARIANTS)


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    if auth.account_of(request):
        return redirect("account")
    if not settings.IS_SIGN_UP_OPEN:
        return error_pages.sign_up_closed(request)
    form, account = forms.SignUpForm(posted(request)), None
    if form.is_valid():
        SIGN_UPS.spend(client_address(request))
        with long_job(request):
            account = form.save(commit=False)
        own_choices = preferences.without_defaults(preferences.of_device(request))
        account.preferences = preferences.written(own_choices)
    with seated_once(request) as seat:
        if account and auth.create_account(account):
            return _enter(request, seat, account)
    if account:
        form.add_error("username", forms.NAME_TAKEN)
    return show(request, "sign_up", form=form)


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    if auth.account_of(request):
        return redirect("account")
    form = forms.SignInForm(request, posted(request))
    if not _has_right_password(request, form):
        return show(request, "sign_in", form=form)
    with seated_once(request) as seat:
        if auth.hold_account(form.get_user()):
            seat.forget_choice()
            return _enter(request, seat, form.get_user())
    form.add_error(None, form.get_invalid_login_error())
    return show(request, "sign_in", form=form)


@require_POST
@form_page
def sign_out(request: HttpRequest) -> HttpResponse:
    with seated_once(request) as seat:
        if is_member := bool(seat.records.account_id):  # a guest would lose their records
            auth.sign_out(seat.session)
            seat.leave_notice(News(events.SignedOut()).stored_for(None))
        discards = "discard" in request.POST
        return done(request, Receipt("table", signs_out=is_member, discards_moves=discards))


@form_page
@for_members
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ChangePasswordForm(request, account, posted(request))
    if is_valid := _has_right_password(request, form):
        with long_job(request):
            form.save(commit=False)
    with seated_once(request) as seat:
        if is_valid and seat.records.account_id == account.pk:
            account.save(update_fields=["password"])
            auth.sign_in(seat.session, seat.records, account)
            text = gettext_noop("Your password was changed, and other devices were signed out.")
            return done(request, Receipt("account", text))
    return show(request, "password", form=form)


@form_page
@for_members
def change_email(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.EmailForm(request, account, posted(request))
    if not _has_right_password(request, form):
        return show(request, "email", form=form)
    account.email = form.cleaned_data["email"]
    with seated_once(request) as seat:
        if seat.records.account_id != account.pk:  # it was deleted, or its password changed
            return redirect("sign-in")
        account.save(update_fields=["email"])
        if account.email:
            text = gettext_noop("Your email address was saved.")
        else:
            text = gettext_noop("Your email address was removed.")
        return done(request, Receipt("account", text))


@form_page
@for_members
def delete(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ConfirmPasswordForm(request, account, posted(request))
    if not _has_right_password(request, form):
        return show(request, "delete", form=form)
    with seated_once(request) as seat:
        close_account(account.pk)
        auth.sign_out(seat.session)
        text = gettext_noop("Your account and all its records were deleted.")
        response = done(request, Receipt("stats", text, signs_out=True, discards_moves=True))
    try:
        delete_closed_account(account.pk)
    except DatabaseError:
        pruning.prune_soon()
    return response


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def show(request: HttpRequest, name: str, status: int = 200, **context: Any) -> HttpResponse:
    context |= {
        "mail_is_set_up": settings.MAIL_IS_SET_UP,
        "records": auth.records_of(request),
        "signed_out": auth.why_signed_out(request),
    }
    return render(request, f"accounts/{name}.html", context, status=status)


def _has_right_password(request: HttpRequest, form: BaseForm) -> bool:
    if not form.is_bound:
        return False
    PASSWORD_CHECKS.spend(client_address(request))
    with long_job(request):
        return form.is_valid()


def _enter(request: HttpRequest, seat: Seat, account: Account) -> HttpResponse:
    if seat.records.account_id is None:  # else another tab got here first
        seat.records = auth.sign_in(seat.session, seat.records, account)
        user_logged_in.send(Account, request=request, user=account)
    seat.forget_tally()
    seat.take_mishap()  # that this device was signed out is no longer news
    # `/` opens the game that was played last, and the note offers the next one in progress.
    opened = game_to_open(seat)
    elsewhere = opened and seat.records.latest_in_progress(other_than=opened.key)
    if elsewhere:
        seat.offer(elsewhere)
    seat.leave_notice(News(events.SignedIn(has_other_game=bool(elsewhere))).stored_for(None))
    response = done(request, Receipt("table"))
    cookies.keep(response, preferences.ACCOUNT_COOKIE, "")  # it may be another account's
    return response
