from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from scorpion_site import startup


class Command(runserver.Command):
    help = "Migrate, then start the development server."

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        super().handle(*args, **options)
