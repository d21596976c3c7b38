"""Django's account forms, in this game's words."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth_forms
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ..mail_addresses import deliverable, tidy_address
from ..models import Account
from ..names import JOINERS
from ..storage.auth import is_name_taken

NAME_TAKEN = _(
    "That name is taken. Names match whatever their letter case, or the style of their quotes."
)
PASSWORD_HELP = _("At least 8 characters, and not a common password or only digits.")
EMAIL_HELP = _("Used only to reset your password.")


def _validate_sendable(address: str) -> None:
    """Django's field accepts some addresses that its mail then fails on."""
    try:
        EmailMessage(to=[deliverable(address)]).message()
    except ValueError:
        text = _("Mail can’t be sent to that address. Please check its spelling.")
        raise forms.ValidationError(text) from None


class AddressField(forms.EmailField):
    # Not type="email", for which a browser refuses invisible marks and may respell the domain.
    widget = forms.TextInput(
        {
            "inputmode": "email",
            "autocomplete": "email",
            "autocapitalize": "none",
            "autocorrect": "off",
            "spellcheck": "false",
        }
    )
    default_validators = [*forms.EmailField.default_validators, _validate_sendable]

    def to_python(self, value: str | None) -> str:
        return tidy_address(value or "")


class SignUpForm(auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Account
        fields = ("username", "email")
        field_classes = {"username": auth_forms.UsernameField, "email": AddressField}
        labels = {"email": _("Email (optional)")}
        help_texts = {"email": EMAIL_HELP}

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = _("Password again"), ""
        if not settings.MAIL_IS_SET_UP:
            del self.fields["email"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"].strip()
        visible = "".join(char for char in name if char not in JOINERS).strip()
        if not visible.isprintable() or not visible:
            raise forms.ValidationError(_("A name can’t hold invisible or control characters."))
        if is_name_taken(name):
            raise forms.ValidationError(NAME_TAKEN)
        return name


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password don’t match an account."),
    }


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = _("New password again")
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth_forms.PasswordChangeForm):
    def __init__(self, request: HttpRequest, account: Account, data: Any) -> None:
        super().__init__(account, data)
        self.request, self.account = request, account

    def clean_old_password(self) -> str:
        return _own_password(self.request, self.account, self.cleaned_data["old_password"])


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, account: Account, data: Any) -> None:
        super().__init__(data, initial={"email": account.email})
        self.request, self.account = request, account

    def clean_password(self) -> str:
        return _own_password(self.request, self.account, self.cleaned_data["password"])


class EmailForm(ConfirmPasswordForm):
    email = AddressField(
        label=_("Email"),
        required=False,
        max_length=254,
        help_text=_("Used only to reset your password. Leave it empty to remove it."),
    )
    field_order = ["email", "password"]


class RequestResetForm(forms.Form):
    email = AddressField(label=_("Email"), max_length=254)

    def clean_email(self) -> str:
        return deliverable(self.cleaned_data["email"])


def _own_password(request: HttpRequest, account: Account, password: str) -> str:
    """Checks the password as at sign-in, so that a wrong one counts towards the lock-out."""
    if authenticate(request, username=account.username, password=password) != account:
        raise forms.ValidationError(_("That is not your password."))
    return password
