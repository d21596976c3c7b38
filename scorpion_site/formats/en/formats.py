"""Django's English is American, and the game's is British."""

FIRST_DAY_OF_WEEK = 1  # Monday
