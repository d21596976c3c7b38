#!/usr/bin/env python3
"""The `scorpion` command, run from a checkout."""

from scorpion_site.cli import main

if __name__ == "__main__":
    main()
