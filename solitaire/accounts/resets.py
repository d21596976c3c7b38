"""Resetting a forgotten password by mail."""

from contextlib import suppress

from axes.utils import reset as lift_lock_outs
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator as tokens
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext, gettext_noop

from ..background.jobs import long_job
from ..client_address import client_address
from ..names import fold_name
from ..storage import auth
from ..storage.limits import RESET_MAILS
from . import forms
from .double_submit import Receipt, done, form_page, locked_once
from .reset_mail import send_links
from .views import posted, show


@form_page
def request_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        raise Http404
    form = forms.RequestResetForm(posted(request))
    if not form.is_valid():
        return show(request, "request_reset", form=form)
    RESET_MAILS.spend(client_address(request))
    if not send_links(request, form.cleaned_data["email"]):
        form.add_error(
            None, gettext("The mail could not be sent just now. Please try again later.")
        )
        return show(request, "request_reset", status=503, form=form)
    messages.success(
        request, gettext_noop("If an account has that address, a link is on its way to it.")
    )
    return redirect("sign-in")


@form_page
def reset(request: HttpRequest, uidb64: str, token: str) -> HttpResponse:
    account = form = None
    with suppress(ValueError):
        account = auth.find_account(urlsafe_base64_decode(uidb64).decode())
    if account and tokens.check_token(account, token):
        form = forms.NewPasswordForm(account, posted(request))
        if form.is_valid():
            with long_job(request):
                form.save(commit=False)
    with locked_once(request) as player:
        if account and form and form.is_valid() and auth.lock_account(account):
            account.save(update_fields=["password"])
            lift_lock_outs(username=fold_name(account.username))
            if player.records.account_id in (None, account.pk):
                text = gettext_noop("Your password was changed. Sign in with the new one.")
            else:
                text = gettext_noop(
                    "The other account’s password was changed. "
                    "To use that account, sign out of this one."
                )
            return done(request, Receipt("sign-in", text))
    return show(request, "reset", form=form, account=account if form else None)
