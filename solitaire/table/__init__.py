"""The table: the addresses that open it, and the actions sent from it."""
