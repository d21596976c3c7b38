"""The mail with a link to choose a new password.

Neither the answer to a request for one, nor the time that it takes, may tell whether an account
has the address. So every request tries the mail server, and the mail itself is sent afterwards.
"""

import logging
from contextlib import suppress
from email.utils import parseaddr
from smtplib import SMTPResponseException
from threading import Thread

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core import mail
from django.core.mail.backends import smtp
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext

from ..background.orm import release_connection
from ..mail_addresses import deliverable
from ..models import Account

REFUSAL = "The mail server refused a password reset: %s"

logger = logging.getLogger(__name__)


def send_links(request: HttpRequest, address: str) -> bool:
    """Sends one mail, for all the accounts with that address. False if the mail server refuses."""
    accounts = _accounts_with(address)
    release_connection()
    try:
        _try_mail_server(address)
    except (OSError, UnicodeError) as error:  # smtplib's errors, or those of the host's name
        logger.error(REFUSAL, error)
        return False
    if accounts:
        # Not a daemon, so that a server that is stopping still sends it.
        Thread(target=_send, args=[_message(request, accounts)], daemon=False).start()
    return True


def _accounts_with(address: str) -> list[Account]:
    """Finds the accounts that have this address.

    A domain has several spellings, so the database matches only what comes before it.
    """
    beginning = f"{address.rpartition('@')[0]}@"
    found = []
    for account in Account.objects.filter(is_active=True, email__istartswith=beginning):
        with suppress(ValueError):  # earlier releases accepted addresses that no mail can reach
            if deliverable(account.email).lower() == address.lower():
                found.append(account)
    return sorted(found, key=lambda account: account.pk)


def _try_mail_server(address: str) -> None:
    """Signs in, and names the sender and the recipient, but sends nothing."""
    with mail.get_connection() as backend:
        if isinstance(backend, smtp.EmailBackend) and (server := backend.connection):
            server.ehlo_or_helo_if_needed()
            _, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
            for code, reason in (server.mail(sender), server.rcpt(address)):
                if code >= 400:
                    raise SMTPResponseException(code, reason)


def _message(request: HttpRequest, accounts: list[Account]) -> mail.EmailMessage:
    """Writes the mail with a reset link for each account.

    Anyone can give any address to an account, so the mail holds nothing that they typed.
    """
    recipient, *other_spellings = {deliverable(account.email) for account in accounts}
    context = {"request": request, "paths": [*map(_link_path, accounts)]}
    return mail.EmailMessage(
        gettext("Reset your Scorpion Solitaire password"),
        render_to_string("accounts/reset_mail.txt", context),
        to=[recipient.lower() if other_spellings else recipient],
    )


def _link_path(account: Account) -> str:
    uid = urlsafe_base64_encode(str(account.pk).encode())
    return reverse("reset-password", args=[uid, tokens.make_token(account)])


def _send(message: mail.EmailMessage) -> None:
    try:
        message.send()
    except OSError as error:
        logger.error(REFUSAL, error)
