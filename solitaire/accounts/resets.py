"""Resetting a forgotten password by mail."""

import logging
from contextlib import suppress

from axes.utils import reset as lift_lock_outs
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core.mail import send_mail
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext, gettext_noop

from ..models import Account
from ..names import fold_name
from ..storage import membership
from ..storage.gate import chore
from ..storage.limits import RESET_MAILS, client_address
from ..storage.pooled_orm import release_connection
from ..storage.receipts import Receipt
from . import forms
from .guards import done, form_page, seated_once
from .views import posted, show

logger = logging.getLogger(__name__)


@form_page
def request_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        raise Http404
    form = forms.RequestResetForm(posted(request))
    if not form.is_valid():
        return show(request, "request_reset", form=form)
    try:
        for account in form.get_users(form.cleaned_data["email"]):
            assert isinstance(account, Account)
            RESET_MAILS.spend(client_address(request))
            _send_link(request, account)
    except (OSError, ValueError) as error:  # smtplib's errors, or a stored address's
        logger.error("The mail server refused a password reset: %s", error)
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
        account = membership.find_account(urlsafe_base64_decode(uidb64).decode())
    if account and tokens.check_token(account, token):
        form = forms.NewPasswordForm(account, posted(request))
        if form.is_valid():
            with chore(request):
                form.save(commit=False)
    with seated_once(request):
        if account and form and form.is_valid():
            account.save(update_fields=["password"])
            lift_lock_outs(username=fold_name(account.username))
            text = gettext_noop("Your password was changed. Sign in with the new one.")
            return done(request, Receipt("sign-in", text))
    return show(request, "reset", form=form, account=account if form else None)


def _send_link(request: HttpRequest, account: Account) -> None:
    """Anyone can give any address to an account, so the mail holds nothing that they typed."""
    context = {
        "request": request,
        "uid": urlsafe_base64_encode(str(account.pk).encode()),
        "token": tokens.make_token(account),
    }
    release_connection()
    subject = gettext("Reset your Scorpion Solitaire password")
    send_mail(subject, render_to_string("accounts/reset_mail.txt", context), None, [account.email])
