"""The session, the records, the limits and the gate: the only code that uses the database."""
