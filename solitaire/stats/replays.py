"""A game shown move by move to anyone with its link. It never touches the viewer's session."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ..display.links import parameter, unpunctuated
from ..display.replay import show_replay
from ..storage.records import replayed_game


@require_safe
def replay(request: HttpRequest, replay_key: str) -> HttpResponse:
    game = replayed_game(replay_key)
    if game is None:
        raise Http404
    asked, last_step = parameter(request, "move"), len(game.story)
    step = min(int(asked[:9]), last_step) if asked.isdecimal() else 0
    is_playing = "play" in map(unpunctuated, request.GET) and step < last_step
    return show_replay(request, game, step, is_playing)
