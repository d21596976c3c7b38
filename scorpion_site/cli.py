"""The `scorpion` command: Django's command line, which serves the game if given no command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

SERVE_OPTIONS = ("--host", "--port", "--workers")


def main() -> None:
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(SERVE_OPTIONS):
        arguments.insert(0, "serve")
    os.environ["DJANGO_SETTINGS_MODULE"] = "scorpion_site.settings"
    if arguments[0] == "serve":
        os.environ["SCORPION_BUILT_STATIC"] = "1"
    try:
        # Django would defer a bad setting, and then report it as an unknown command.
        import_module("scorpion_site.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"scorpion: {error}")
    execute_from_command_line([program, *arguments])
