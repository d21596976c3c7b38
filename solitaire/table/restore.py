"""`POST /play/restore/`: the page offers back a game that the server has lost moves of."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ..game import clock
from ..game.restoring import PageCopy, restored
from ..storage import current_game
from ..storage.player import Player, locked_player


class OfferForm(forms.Form):
    state = forms.RegexField(r"^\w+\.[0-9]{1,9}$")
    ticket = forms.CharField(required=False)  # that of the game's first board
    moves = forms.CharField()
    cursor = forms.IntegerField(min_value=0)
    clock = forms.IntegerField(min_value=0)
    earlier = forms.IntegerField(min_value=0)
    kind = forms.CharField(required=False)  # a page that was stored by release 1.1 has none

    @property
    def copy(self) -> PageCopy:
        data = self.cleaned_data
        return PageCopy(
            board_revision=int(data["state"].partition(".")[2]),
            moves=data["moves"],
            cursor=data["cursor"],
            elapsed=data["clock"],
            earlier=data["earlier"],
            kind=data["kind"],
        )


@require_POST
def restore(request: HttpRequest) -> HttpResponse:
    """Takes back a game from a page's copy. Answers 201, or 204 if nothing had been lost.

    409 means that the game is not this player's, though a sign-in may change that. 410 is final.
    """
    form = OfferForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=HTTPStatus.BAD_REQUEST)
    with locked_player(request) as player:
        return HttpResponse(status=_take_back(player, form))


def _take_back(player: Player, form: OfferForm) -> HTTPStatus:
    state, cleared_at = form.cleaned_data["state"], player.table.cleared_at
    game = current_game.for_board(player, state, form.cleaned_data["ticket"])
    if game is None:
        return HTTPStatus.GONE if cleared_at else HTTPStatus.CONFLICT
    if not state.startswith(game.key):
        return HTTPStatus.GONE  # it is a daily deal, and that day has another attempt now
    if game.clock.dealt_at <= cleared_at and current_game.by_key(player, game.key) is None:
        return HTTPStatus.GONE  # only its ticket is left, so the player may have deleted it
    copy, now = form.copy, clock.now()
    if game.board_revision >= copy.board_revision:
        return HTTPStatus.NO_CONTENT
    later = restored(game, copy, now)
    if later is None:
        return HTTPStatus.GONE
    if not game.is_started:
        current_game.note_first_move(player, later)
    # When the lost moves were made is not known, so they are dated as if without a pause.
    known = game.clock
    ended = (known.read_at or known.dealt_at) + max(0, later.clock.total - known.total)
    player.table.store_moves(game, later, clock.Span(min(known.dealt_at, now), min(ended, now)))
    return HTTPStatus.CREATED
