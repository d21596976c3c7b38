"""A game shown move by move to anyone with its link. It never touches the viewer's session."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from ..display.layout import lay_out
from ..display.links import parameter, unpunctuated
from ..display.narration import report
from ..htmx import HtmxRequest
from ..storage.records import replayed_game


@require_safe
def replay(request: HtmxRequest, replay_key: str) -> HttpResponse:
    game = replayed_game(replay_key)
    if game is None:
        raise Http404
    asked, moves = parameter(request, "move"), game.story
    step = min(int(asked[:9]), len(moves)) if asked.isdecimal() else 0
    is_playing = "play" in map(unpunctuated, request.GET) and step < len(moves)

    position = game.opening.after(moves[: max(step - 1, 0)])
    # Translators: Spoken at the start of a replay.
    spoken = gettext("The deal.")
    if step:
        before, position = position, position.play(moves[step - 1])
        spoken = report(before, moves[step - 1], position)
    context = {
        "game": game,
        "runs": len(position.runs),
        "layout": lay_out(position, playable=False),
        "step": step,
        "last_step": len(moves),
        "spoken": spoken,
        "is_playing": is_playing,
    }
    response = render(request, f"replay/{'board' if request.htmx else 'page'}.html", context)
    response["X-Robots-Tag"] = "noindex"
    if is_playing and not request.htmx:
        response["Refresh"] = f"1; url=?move={step + 1}&play"  # watching without JavaScript
    return response
