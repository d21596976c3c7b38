"""The session, the records and the limits: the only code that uses the database."""
