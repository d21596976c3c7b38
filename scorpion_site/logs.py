import logging


class ClientFaultsInOneLine(logging.Filter):
    """Django logs a traceback with some 400s, though nothing on the server has failed."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
        return True
