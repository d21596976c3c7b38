"""The `scorpion` command: Django's command line, which serves the game if given no command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

SERVE_OPTIONS = ("--host", "--port", "--workers")
HELP_OPTIONS = {"--help", "-h", "--version"}
BARE_COMMANDS = {"backup", "createsuperuser", "help", "solve", "version"}


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(SERVE_OPTIONS):
        arguments.insert(0, "serve")
    is_bare = arguments[0] in BARE_COMMANDS or HELP_OPTIONS.intersection(arguments)
    settings = "scorpion_site.bare_settings" if is_bare else "scorpion_site.settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = settings
    if arguments[0] == "serve":
        os.environ["SCORPION_BUILT_STATIC"] = "1"
    try:
        # Django would defer a bad setting, and then report it as an unknown command.
        import_module(settings)
    except ImproperlyConfigured as error:
        sys.exit(f"scorpion: {error}")
    execute_from_command_line([program, *arguments])
