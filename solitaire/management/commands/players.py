from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Count

from solitaire.models import Account
from solitaire.names import JOINERS
from solitaire.storage.account_deletion import close_account, delete_closed_account
from solitaire.storage.records import Records


class Command(BaseCommand):
    help = "List the accounts, or remove one with all its records. It is safe while people play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", metavar="NAME", help="asks before it does")

    def handle(self, *args: Any, remove: str | None, **options: Any) -> None:
        try:
            if remove is None:
                self._list()
            else:
                self._remove(remove)
        except DatabaseError as error:
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} cannot be used "
                f"({str(error).strip().splitlines()[0]}). Run this with the server's settings."
            ) from None

    def _list(self) -> None:
        accounts = Account.objects.filter(is_active=True).order_by("folded_name")
        if not accounts:
            self.stdout.write("There are no accounts. Guests need none.")
            return
        # The name comes last, where its width in any script shifts no column.
        self.stdout.write("Games  Last sign-in  Name")
        for account in accounts.annotate(games=Count("gamerecord")):
            day = f"{account.last_login:%Y-%m-%d}" if account.last_login else "never"
            email = f" <{account.email}>" if account.email else ""
            self.stdout.write(f"{account.games:5}  {day:12}  {_harmless(account.username + email)}")

    def _remove(self, name: str) -> None:
        try:
            account = Account.objects.get_by_natural_key(name.strip())
        except Account.DoesNotExist:
            raise CommandError(
                f"No account is named “{_harmless(name)}”. `scorpion players` lists them."
            ) from None
        shown, games = f"“{_harmless(account.username)}”", Records(account.pk).count()
        try:
            answer = input(
                f"Remove {shown} and {games:,} game{'s' * (games != 1)} for good? [y/N] "
            )
        except (EOFError, KeyboardInterrupt):
            answer = ""
        if answer.strip().lower() not in ("y", "yes"):
            raise CommandError("Nothing was removed.")
        close_account(account.pk)
        delete_closed_account(account.pk)
        self.stdout.write(f"Removed {shown}.")


def _harmless(text: str) -> str:
    """Replaces what could drive a terminal, and keeps every character that a name may have."""
    return "".join(char if char.isprintable() or char in JOINERS else "�" for char in text)
