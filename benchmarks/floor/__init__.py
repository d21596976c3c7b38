"""The least that a move could cost: a bare view that locks, changes and saves the session."""

from collections.abc import Iterator

from ..client import Answer, NotPlayedError, Player


def floor_requests(player: Player) -> Iterator[Answer]:
    """Each step is one request. Give it a player of its own, so that the session holds no game."""
    player.fields["csrfmiddlewaretoken"] = player.get("/floor/token/").text
    done = 0
    while True:
        answer, done = player.post("/floor/"), done + 1
        if answer.text != str(done):
            raise NotPlayedError(f"The floor lost count: {answer.status} {answer.text[:200]}")
        yield answer
