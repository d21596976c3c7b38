"""Deals for a page to keep, so that New game works with no connection."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ..display import board, problems, words
from ..display.notice import Notice
from ..display.scene import Scene
from ..game import clock, dealer
from ..game.standing import Tally
from ..rules.spelling import SpellingError, parse_variant
from ..rules.variants import SCORPION
from ..storage.gate import heavy_work
from ..storage.memos import Memos
from . import tickets


@require_safe
def spare(request: HttpRequest) -> HttpResponse:
    """Nothing is stored: the board's ticket is all that there is of the game until it is played."""
    try:
        variant = parse_variant(request.GET.get("variant", "")) or SCORPION
    except SpellingError as error:
        return problems.bad_link(request, words.misspelling(error))
    kind = Memos(request.session).kind_of_deal
    with heavy_work(request):
        game = dealer.new_game(variant, kind, clock.now())
    return board.show_spare(
        request, Scene(game, Notice(), Tally(), kind, ticket=tickets.issue(game))
    )
