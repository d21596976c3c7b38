"""What a player sees and hears: events as words, and positions as data for the templates."""
