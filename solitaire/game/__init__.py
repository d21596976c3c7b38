"""One sitting at one deal: moves, clock, advice and the save format. No Django."""
