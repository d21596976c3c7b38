"""Changing the game on the table: for a new one, or for one set aside."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ..display import zones
from ..game import dealer, events
from ..game.events import Event, Mishap, Obstacle, Refused
from ..game.game import Game, Origin
from ..rules.spelling import SpellingError, parse_seed, parse_variant, tidy
from ..rules.variants import SCORPION
from ..storage.gate import heavy_work
from ..storage.seat import Seat, seated
from .answers import answer, answer_with_table, is_under_way, scene_of
from .linking import arrive, daily_game
from .sent import Sent, fingerprint

DAILY = "daily"  # a kind of deal for one game only


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    sent = Sent.read(request)
    sent = replace(sent, intent=sent.intent or fingerprint(request))
    with seated(request) as seat:
        shown = sent.game_in(seat) or seat.game
    try:
        variant = parse_variant(request.POST.get("variant", ""))
        seed = parse_seed(request.POST.get("seed", ""))
    except SpellingError as error:
        return answer_with_table(request, events.Misspelt(error))
    typed = request.POST.get("deals", "")
    kind = tidy(typed).lower()
    if kind not in ("", DAILY, *dealer.KINDS_OF_DEAL):
        return answer_with_table(request, Refused(Obstacle.NOT_A_KIND_OF_DEAL, typed=typed))

    variant = variant or (shown.variant if shown else SCORPION)
    if seed is not None:
        game = Game.dealt(variant, seed, sent.now)
    elif kind == DAILY:
        game = daily_game(request, variant, zones.today(request))
    else:
        with heavy_work(request):
            game = dealer.new_game(variant, kind or seat.memos.kind_of_deal, sent.now)

    with seated(request) as seat:
        if kind in dealer.KINDS_OF_DEAL:
            seat.memos.choose_kind_of_deal(kind)
        scene = scene_of(request, seat, *_start(seat, sent, game))
    return answer(request, seat, scene)


@require_POST
def resume(request: HttpRequest) -> HttpResponse:
    sent = Sent.read(request)
    with seated(request) as seat:
        _leave_board(seat, sent)
        game = take_up(seat, request.POST.get("game", ""), sent.now)
        scene = game and scene_of(
            request, seat, seat.put(replace(game, intent=sent.intent)), events.Arrived(is_new=False)
        )
    if scene:
        return answer(request, seat, scene)
    return answer_with_table(request, Refused(Obstacle.NOT_RESUMABLE))


def take_up(seat: Seat, key: str, now: int) -> Game | None:
    """Bring one of the player's unfinished games to the table, where it stood."""
    game, current = seat.find(key), seat.game
    if game is None or game.is_won:
        seat.aside.remove(key)
        return None
    if current and current.is_same_deal(game) and not current.is_won:
        game = game.reached_by(current)  # an earlier attempt at the deal that a link opened
    return seat.put(game.taken_up(now))


def _start(seat: Seat, sent: Sent, game: Game) -> tuple[Game, Event]:
    if seat.game and sent.was_applied_to(seat.game):
        return seat.game, events.Quiet()
    shown = sent.game_in(seat)
    if shown and not shown.is_won and sent.is_behind(shown):
        return seat.put(shown), Mishap.BEHIND
    _leave_board(seat, sent)
    if game.day or game.origin is Origin.CHOSEN:
        game, arrival = arrive(seat, game, sent.now)
    else:
        arrival = events.Arrived(is_new=True, displaced_a_game=is_under_way(seat.game))
    if not is_under_way(game):  # the number or day of a game under way only takes it up
        seat.records.give_up()
    return seat.put(replace(game, intent=sent.intent)), arrival


def _leave_board(seat: Seat, sent: Sent) -> None:
    """Its game keeps the time played up to now, and is the first to be offered back."""
    shown = sent.game_in(seat) if sent.state else None
    if shown and not shown.is_won and not sent.is_behind(shown):
        seat.put(shown.timed(sent.now, sent.shown_time))
