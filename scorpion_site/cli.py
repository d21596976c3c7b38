"""The `scorpion` command: Django's command line, which serves the game if given no command."""

import io
import os
import sys
from importlib import import_module, metadata

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from . import environment

SERVE_OPTIONS = ("--host", "--port", "--workers")
HELP_OPTIONS = {"--help", "-h"}
BARE_COMMANDS = {"backup", "createsuperuser", "help", "solve"}
ACCOUNT_COMMANDS = {"changepassword", "players"}


def main() -> None:
    program, *arguments = sys.argv
    if "--version" in arguments or arguments[:1] == ["version"]:
        print(f"Scorpion Solitaire {metadata.version('scorpion-solitaire')}")
        return
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe's encoding may lack a name's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    if not arguments or arguments[0].startswith(SERVE_OPTIONS):
        arguments.insert(0, "serve")
    is_bare = arguments[0] in BARE_COMMANDS or HELP_OPTIONS.intersection(arguments)
    settings = "scorpion_site.bare_settings" if is_bare else "scorpion_site.settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    if arguments[0] == "serve":
        os.environ["SCORPION_BUILT_STATIC"] = "1"
    try:
        if arguments[0] in ACCOUNT_COMMANDS and not is_bare:
            _require_database()
        # Django would defer a bad setting, and then report it as an unknown command.
        import_module(settings)
        execute_from_command_line([program, *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"scorpion: {error}")


def _require_database() -> None:
    """Stops if there is no database.

    Call it before the settings load, which would make a new data folder.
    """
    folder = environment.data_dir()
    has_file = os.access(folder / environment.DATABASE_FILE, os.F_OK)
    if not (has_file or environment.text("DATABASE_URL")):
        raise ImproperlyConfigured(
            f"{folder} holds no database. Run this as the server's user, with its settings."
        )
