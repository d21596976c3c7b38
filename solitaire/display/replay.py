"""A game shown move by move: the whole page, or the fragment that htmx swaps in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..game.game import Game
from . import links, narration, words
from .board import is_htmx
from .notice import Notice
from .presenter import Layout


def show_replay(request: HttpRequest, game: Game, step: int, is_playing: bool) -> HttpResponse:
    moves = game.story
    position, spoken = game.opening.after(moves[: max(step - 1, 0)]), "The deal."
    if step:
        before, position = position, position.play(moves[step - 1])
        spoken = narration.report(before, moves[step - 1], position)
    context = {
        "game": game,
        "runs": len(position.runs),
        "layout": Layout(position, Notice(), playable=False),
        "step": step,
        "last_step": len(moves),
        "spoken": spoken,
        "is_playing": is_playing,
        "site": links.site_address(request),
        "deal_path": links.deal_path(game),
        "link": links.site_address(request) + request.path,
        "line": f"Replay of {words.share_line(game)}",
    }
    response = render(request, f"replay/{'board' if is_htmx(request) else 'page'}.html", context)
    response["X-Robots-Tag"] = "noindex"
    if is_playing and not is_htmx(request):
        response["Refresh"] = f"1; url=?move={step + 1}&play"  # watching without JavaScript
    return response
