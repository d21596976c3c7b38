import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from scorpion_site import addresses, startup
from solitaire.solver.survey import usable_cores


class Command(BaseCommand):
    help = "Migrate, prepare the static files and serve the game."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers",
            type=int,
            default=usable_cores(),
            help="default: one per core, within a container's quota; always one on Windows",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise CommandError(f"--port must be from 1 to 65535, not {port}.")
        if workers < 1:
            raise CommandError(f"--workers must be at least 1, not {workers}.")
        if sys.platform == "win32":
            workers = 1  # processes sharing one listener have not been tried there
        startup.check_public_path()
        with addresses.listen(host, port) as listener:
            startup.migrate()
            startup.load_application()
            from scorpion_site import server  # only now, as it imports the application

            path = reverse("table")
            urls = " and ".join(addresses.urls(listener.getsockname()[0], port, path))
            self.stdout.write(f"Scorpion Solitaire is at {urls}")
            if settings.PUBLIC_ORIGIN:
                self.stdout.write(f"Players open {settings.PUBLIC_ORIGIN}{path}")
            self.stdout.write(f"Its data folder is {settings.DATA_DIR}. Ctrl+C stops it.")
            self.stdout.flush()
            server.run(listener, workers)
        startup.leave_one_file()
