"""What waits in the session to be told on the player's next board."""

from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from ..game.events import Mishap


class PendingNews:
    def __init__(self, session: SessionBase) -> None:
        self._session = session

    @property
    def is_waiting(self) -> bool:
        return "notice" in self._session

    def leave(self, news: dict[str, Any]) -> None:
        """Keeps a form's news for the page that its redirect leads to."""
        self._session["notice"] = news

    def take(self) -> Any:
        return self._session.pop("notice", None)

    @property
    def review(self) -> Any:
        """The solver's last word in a review that goes on, to say again after a reload."""
        return self._session.get("review")

    def keep_review(self, news: dict[str, Any]) -> None:
        self._session["review"] = news

    def end_review(self) -> None:
        self._session.pop("review", None)

    def leave_mishap(self, mishap: Mishap) -> None:
        """Keeps why the table has changed. The next action is answered with it, and not played."""
        self._session["mishap"] = mishap

    def peek_mishap(self) -> Mishap | None:
        stored = self._session.get("mishap")
        return next((mishap for mishap in Mishap if mishap == stored), None)

    def take_mishap(self) -> Mishap | None:
        mishap = self.peek_mishap()
        self._session.pop("mishap", None)
        return mishap
