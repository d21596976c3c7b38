"""Pages that do not depend on the player's game."""
