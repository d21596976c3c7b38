"""The controls that need no solver."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from .. import dealer, narration
from ..game import Game, Origin, RefusalError
from ..notice import Notice
from ..rules.notation import parse_card, parse_column
from ..rules.position import COLUMNS, DEAL, IllegalMoveError, Move
from ..rules.spelling import parse_variant, quoted, tidy
from ..session import Seat, take_seat
from .actions import Change, act, now_ms, search_then_act, shown_time
from .board import state_of
from .table import arrival


@require_POST
def move(request: HttpRequest) -> HttpResponse:
    def change(seat: Seat) -> Notice:
        seat.game.require_unfinished()
        card, to = parse_card(request.POST.get("card", "")), request.POST.get("to", "").strip()
        try:
            chosen = Move(card, parse_column(to)) if to else seat.game.position.best_move(card)
            return _step(seat, seat.game.play(chosen, now_ms()))
        except IllegalMoveError as error:
            return Notice(text=str(error), outcome="refused", shaken=card)

    return act(request, change)


@require_POST
def deal(request: HttpRequest) -> HttpResponse:
    return act(request, lambda seat: _step(seat, seat.game.play(DEAL, now_ms())))


@require_POST
def redo(request: HttpRequest) -> HttpResponse:
    return act(request, lambda seat: _step(seat, seat.game.redo(now_ms())))


def _step(seat: Seat, game: Game) -> Notice:
    before, seat.game = seat.game.position, game
    return Notice(spoken=narration.report(before, game.moves[game.cursor - 1], game.position))


@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    def change(seat: Seat) -> Notice:
        game = seat.game = seat.game.undo()
        return Notice(spoken=narration.report_undo(game.position, game.moves[game.cursor]))

    return act(request, change)


@require_POST
def restart(request: HttpRequest) -> HttpResponse:
    def change(seat: Seat) -> Notice:
        seat.game = seat.game.restart()
        return Notice(spoken="Back at the first position.")

    return act(request, change)


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """List the legal moves, or those to one column, as full-size buttons."""

    def change(seat: Seat) -> Notice:
        to = request.POST.get("to", "").strip()
        wanted = [parse_column(to)] if to else list(range(COLUMNS))
        if not any(legal.column in wanted for legal in seat.game.position.legal_moves()):
            raise RefusalError(f"No card can move{f' to column {to}' if to else ''} right now.")
        return Notice(chooser=wanted)

    return act(request, change)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    def search(current: Game, usual_deals: Origin) -> Change:
        variant = parse_variant(request.POST.get("variant", "")) or current.variant
        deals = _parse_deals(request.POST.get("deals", "")) or usual_deals
        game = dealer.new_game(variant, deals)

        def change(seat: Seat) -> Notice:
            seat.session["deals"] = deals.value
            seat.put(game)
            return arrival(seat, current)

        return change

    return search_then_act(request, search)


def _parse_deals(text: str) -> Origin | None:
    typed = tidy(text).lower()
    if typed not in ("", Origin.WINNABLE, Origin.RANDOM):
        raise RefusalError(f"{quoted(text)} is not a kind of deal. Choose winnable or random.")
    return Origin(typed) if typed else None


@require_POST
def resume(request: HttpRequest) -> HttpResponse:
    def change(seat: Seat) -> Notice:
        key = request.POST.get("game", "")
        if key != seat.game.key:
            seat.take_up(key if key.isalnum() else "")
        return Notice(spoken=f"Back at {seat.game.variant.name}, deal {seat.game.seed}.")

    return act(request, change)


@require_POST
def clock(request: HttpRequest) -> HttpResponse:
    """The page reports its clock as it is hidden or closed."""
    if "game" in request.session:
        with take_seat(request) as seat:
            shown = shown_time(request)
            if shown is not None and request.POST.get("state") == state_of(seat.game):
                seat.game = seat.game.timed(now_ms(), shown)
    return HttpResponse(status=204)
