"""Slow work, done in a second process so that it holds up no move."""
