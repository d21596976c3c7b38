"""Puzzles: their pages, and the generator of their book."""
