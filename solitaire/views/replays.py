"""A game shown move by move to anyone with its link. It never touches the viewer's session."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .. import links, narration, presenter
from ..models import GameRecord
from ..notice import Notice
from ..records import first_game
from .board import is_htmx


@require_safe
def replay(request: HttpRequest, replay_key: str) -> HttpResponse:
    game = first_game(GameRecord.objects.filter(replay_key=replay_key))
    if game is None:
        raise Http404
    moves = game.played or game.moves  # a game left just after a restart has only its redo line
    asked = request.GET.get("move", "")
    step = min(int(asked[:9]), len(moves)) if asked.isdecimal() else 0

    position, spoken = game.opening.after(moves[: max(step - 1, 0)]), "The deal."
    if step:
        before, position = position, position.play(moves[step - 1])
        spoken = narration.report(before, moves[step - 1], position)
    context = {
        "game": game,
        "position": position,
        "columns": presenter.table(position, Notice(), playable=False),
        "foundations": presenter.foundations(position),
        "step": step,
        "last_step": len(moves),
        "spoken": spoken,
        "is_playing": "play" in request.GET and step < len(moves),
        "site": links.site_address(request),
        "deal_path": links.deal_path(game),
    }
    response = render(request, f"replay/{'board' if is_htmx(request) else 'page'}.html", context)
    response["X-Robots-Tag"] = "noindex"
    if context["is_playing"] and not is_htmx(request):
        response["Refresh"] = f"1; url=?move={step + 1}&play"  # watching without JavaScript
    return response
