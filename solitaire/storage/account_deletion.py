"""Deleting an account: one write closes it, and its rows go afterwards.

A long record takes many transactions. If those are cut short, pruning finishes the job.
"""

from django.contrib.auth.hashers import make_password

from ..models import Account
from .auth import visit_devices
from .records import Records


def close_account(account_id: int) -> None:
    """Frees the name, and ends the account's sign-ins and replay links."""
    placeholder = f" closed {account_id}"  # no form lets a name begin with a space
    Account.objects.filter(pk=account_id).update(
        is_active=False,
        username=placeholder,
        folded_name=placeholder,
        password=make_password(None),
        email="",
        preferences="",
    )


def delete_closed_account(account_id: int) -> None:
    """Deletes its games from each device's session and from the records. Hold no lock."""
    visit_devices(account_id, lambda session, records: None)
    Records(account_id).delete_all()
    Account.objects.filter(pk=account_id).delete()
