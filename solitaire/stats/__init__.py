"""The records pages, and replays."""
