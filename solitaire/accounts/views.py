"""Signing up, in and out, and changing an account. Hashing is slow, so it comes before the lock."""

from collections.abc import Callable
from functools import wraps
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
from ..htmx import HtmxRequest
from ..models import Account
from ..rules.variants import VARIANTS
from ..storage import auth, current_game, pruning
from ..storage.account_deletion import close_account, delete_closed_account
from ..storage.limits import PASSWORD_CHECKS, SIGN_UPS
from ..storage.player import Player
from ..storage.records import Records
from . import forms
from .double_submit import Receipt, done, form_page, locked_once


def for_members(
    view: Callable[[HttpRequest, Account], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Gives the view the account that is signed in, and sends a guest to sign in."""

    @wraps(view)
    def guarded(request: HtmxRequest) -> HttpResponse:
        if account := auth.account_of(request):
            if not auth.is_form_of(request, Records(account.pk)):
                return error_pages.other_player(request, is_signed_in=True)
            return view(request, account)
        with locked_once(request):  # this very form may have just changed the session
            return redirect("sign-in")

    return guarded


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
    with locked_once(request) as player:
        if account and auth.create_account(account):
            return _enter(request, player, account)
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
    with locked_once(request) as player:
        if auth.lock_account(form.get_user()):
            player.table.forget_choice()
            return _enter(request, player, form.get_user())
    form.add_error(None, form.get_invalid_login_error())
    return show(request, "sign_in", form=form)


@require_POST
@form_page
def sign_out(request: HttpRequest) -> HttpResponse:
    with locked_once(request) as player:
        if is_member := bool(player.records.account_id):  # a guest would lose their records
            auth.sign_out(player.session)
            player.news.leave(News(events.SignedOut()).stored_for(None))
        discards = "discard" in request.POST
        return done(request, Receipt("table", signs_out=is_member, discards_moves=discards))


@form_page
@for_members
def change_password(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.ChangePasswordForm(request, account, posted(request))
    if is_valid := _has_right_password(request, form):
        with long_job(request):
            form.save(commit=False)
    with locked_once(request) as player:
        if is_valid and player.records.account_id == account.pk:
            account.save(update_fields=["password"])
            auth.sign_in(player.session, player.records, account)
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
    with locked_once(request) as player:
        if player.records.account_id != account.pk:  # it was deleted, or its password changed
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
    with locked_once(request) as player:
        close_account(account.pk)
        auth.sign_out(player.session)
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


def _enter(request: HttpRequest, player: Player, account: Account) -> HttpResponse:
    """Signs in, and leaves a note that offers a game in progress besides the one that opens."""
    if player.records.account_id is None:  # else another tab got here first
        guest = player.records
        player = Player(player.session, auth.sign_in(player.session, guest, account))
        current_game.note_signed_in(player, guest)
        user_logged_in.send(Account, request=request, user=account)
    player.news.take_mishap()  # that this device was signed out is no longer news
    opened = current_game.for_home(player)
    others = player.records.in_progress().exclude(key=opened.key if opened else "")
    way_back = others.values_list("key", flat=True).first() or ""
    player.news.leave(News(events.SignedIn(way_back)).stored_for(None))
    response = done(request, Receipt("table"))
    cookies.keep(response, preferences.ACCOUNT_COOKIE, "")  # it may be another account's
    return response
