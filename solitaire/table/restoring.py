"""`POST /play/restore/`: the page offers back a game that the server has lost moves of."""

from http import HTTPStatus

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ..game import clock
from ..game.restoring import PageCopy, restored
from ..storage.seat import Seat, seated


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
    """Answers 201 if it took the game, and 204 if it had lost nothing.

    409 means that the game is not this player's, though a sign-in may change that. 410 is final.
    """
    form = OfferForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=HTTPStatus.BAD_REQUEST)
    with seated(request) as seat:
        return HttpResponse(status=_take(seat, form))


def _take(seat: Seat, form: OfferForm) -> HTTPStatus:
    game = seat.game_of(form.cleaned_data["state"], form.cleaned_data["ticket"])
    if game is None:
        return HTTPStatus.GONE if seat.cleared_at else HTTPStatus.CONFLICT
    if game.clock.dealt_at <= seat.cleared_at and seat.find(game.key) is None:
        return HTTPStatus.GONE  # only its ticket is left, so the player may have deleted it
    copy, now = form.copy, clock.now()
    if game.board_revision >= copy.board_revision:
        return HTTPStatus.NO_CONTENT
    later = restored(game, copy, now)
    if later is None:
        return HTTPStatus.GONE
    # When the lost moves were made is not known, so they are dated as if without a pause.
    known = game.clock
    ended = (known.read_at or known.dealt_at) + max(0, later.clock.total - known.total)
    seat.store(later, moved_from=game, delay=clock.Delay(now - known.dealt_at, now - ended))
    return HTTPStatus.CREATED
