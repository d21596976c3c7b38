from typing import Any

from django.core.management.base import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Not used: the game has no admin site, and so no superusers."
    requires_system_checks = []

    def run_from_argv(self, argv: list[str]) -> None:
        super().run_from_argv(argv[:2])  # whatever options Django's own would take

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError(
            "The game has no admin site, and so no superusers. Make an account at "
            "/account/sign-up/, and set a lost password with `scorpion changepassword NAME`."
        )
