"""Optional accounts. Passwords are hashed before the session's lock is taken: hashing is slow."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import IntegrityError, transaction
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from .. import forms, links
from ..models import Account
from ..notice import Notice
from ..session import take_seat
from ..storage.limits import PASSWORD_CHECKS, RESET_MAILS, SIGN_UPS, Limit, client_address

BACKEND = "django.contrib.auth.backends.ModelBackend"

form_page = require_http_methods(["GET", "HEAD", "POST"])
signed_in = login_required(redirect_field_name=None)


def _posted(request: HttpRequest, limit: Limit) -> Any:
    """The form's data, if it was sent, and counted against the limit."""
    if request.method != "POST":
        return None
    limit.spend(client_address(request))
    return request.POST


def _show(request: HttpRequest, name: str, form: BaseForm | None = None) -> HttpResponse:
    context = {"form": form, "mail_is_set_up": settings.MAIL_IS_SET_UP}
    return render(request, f"accounts/{name}.html", context)


def _account(request: HttpRequest) -> Account:
    assert isinstance(request.user, Account)
    return request.user


def _enter(request: HttpRequest, account: Account) -> HttpResponse:
    with take_seat(request) as seat:
        if seat.records.account is None:  # else a second tab got here first
            seat.hand_to(account)
            auth.login(request, account, BACKEND)
        offers = seat.offer_first_of(seat.records.in_progress())
        text = "You are signed in. Your records now follow you to any device."
        seat.leave_notice(Notice(text=text, offer="resume" if offers else ""))
    return redirect("table")


@require_safe
@signed_in
def account(request: HttpRequest) -> HttpResponse:
    return _show(request, "account")


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    form = forms.SignUpForm(_posted(request, SIGN_UPS))
    if form.is_valid():
        account = form.save(commit=False)
        try:
            with transaction.atomic():
                account.save()
        except IntegrityError:
            form.add_error("username", forms.NAME_TAKEN)
        else:
            return _enter(request, account)
    return _show(request, "sign_up", form)


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    form = forms.SignInForm(request, _posted(request, PASSWORD_CHECKS))
    if form.is_valid():
        return _enter(request, form.get_user())
    return _show(request, "sign_in", form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:  # flushing a guest's session would delete their records
        auth.logout(request)
    return redirect("table")


@form_page
@signed_in
def change_password(request: HttpRequest) -> HttpResponse:
    form = forms.ChangePasswordForm(_account(request), _posted(request, PASSWORD_CHECKS))
    if not form.is_valid():
        return _show(request, "password", form)
    account = form.save(commit=False)
    with take_seat(request):
        account.save()
        auth.update_session_auth_hash(request, account)
    messages.success(request, "Your password was changed, and other devices were signed out.")
    return redirect("account")


@form_page
@signed_in
def change_email(request: HttpRequest) -> HttpResponse:
    account = _account(request)
    form = forms.EmailForm(account, _posted(request, PASSWORD_CHECKS))
    if not form.is_valid():
        return _show(request, "email", form)
    account.email = form.cleaned_data["email"]
    account.save(update_fields=["email"])
    messages.success(request, f"Your email address was {'saved' if account.email else 'removed'}.")
    return redirect("account")


@form_page
@signed_in
def delete(request: HttpRequest) -> HttpResponse:
    account = _account(request)
    form = forms.ConfirmPasswordForm(account, _posted(request, PASSWORD_CHECKS))
    if not form.is_valid():
        return _show(request, "delete", form)
    auth.logout(request)
    account.delete()
    messages.success(request, "Your account and all its records were deleted.")
    return redirect("stats")


@form_page
def request_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        raise Http404
    form = forms.RequestResetForm(_posted(request, RESET_MAILS))
    if not form.is_valid():
        return _show(request, "request_reset", form)
    form.save(
        subject_template_name="accounts/reset_subject.txt",
        email_template_name="accounts/reset_mail.txt",
        request=request,
        extra_email_context={"site": links.site_address(request)},
    )
    messages.success(request, "If an account has that address, a link is on its way to it.")
    return redirect("sign-in")


class ResetView(PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("sign-in")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password was changed. Sign in with the new one.")
        return super().form_valid(form)


reset = ResetView.as_view()
