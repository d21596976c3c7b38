"""What the table answers with: a scene gathered under the lock, and drawn after it."""

from dataclasses import asdict, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ..display import board, notices, zones
from ..display.notice import Notice
from ..display.scene import Scene, WayBack
from ..game import adviser, clock, dealer, events
from ..game.events import Event
from ..game.game import Game
from ..rules.variants import SCORPION, Variant
from ..solver import grade
from ..storage.aside import is_unstarted
from ..storage.gate import heavy_work
from ..storage.seat import Seat, seated
from ..storage.triumphs import triumph
from . import tickets


def scene_of(request: HttpRequest, seat: Seat, game: Game, event: Event) -> Scene:
    """Without JavaScript a POST is answered with a redirect, and its notice waits for that page."""
    memos, today = seat.memos, zones.today(request)
    notice = notices.notice_of(game, memos.take_mishap() or event)
    if request.method != "POST":
        left = notices.restored(memos.take_notice())
        notice = left if left and isinstance(event, events.Quiet) and not notice.text else notice
    elif _redirects(request) and notice != Notice():  # a repeat keeps the first one's
        memos.leave_notice(asdict(notice))

    if seat.game and seat.game.key == game.key:
        tally, is_daily_open = memos.standing(seat.records, game, today)
    else:
        tally, is_daily_open = seat.records.tally(game.variant), False
    return Scene(
        game,
        notice,
        tally,
        memos.kind_of_deal,
        ways_back=tuple(
            WayBack(entry["key"], entry["label"], not is_unstarted(entry))
            for entry in seat.aside.entries
        ),
        tip=None if game.is_won else memos.tip,
        offers_daily=is_daily_open and game.day != today,
        is_as_asked=isinstance(event, events.Moved | events.Undone | events.Restarted),
    )


def answer(request: HttpRequest, seat: Seat, scene: Scene) -> HttpResponse:
    """Call it after the lock is let go."""
    game = _graded(request, scene.game) if scene.game.is_won else scene.game
    if _redirects(request):
        return redirect("won", game.key) if game.is_won else redirect("table")
    finished = replace(
        scene,
        game=game,
        can_finish=adviser.certain_finish(game) is not None,
        ticket=tickets.issue(game),
        triumph=triumph(seat.records, game, zones.today(request)) if game.is_won else None,
    )
    return board.show(request, finished)


def answer_with_table(
    request: HttpRequest, event: Event, variant: Variant | None = None
) -> HttpResponse:
    """The game in progress. If there is none, or none of the variant asked for, a new one."""
    with seated(request) as seat:
        seat.memos.forget_standing()
        found = seat.game or seat.records.latest_in_progress()
        if found and not found.is_won and variant in (None, found.variant):
            game = found if seat.game else found.taken_up(clock.now())
            scene = scene_of(request, seat, seat.put(game), event)
        else:
            scene = None
    if scene is None:
        wanted = variant or (found.variant if found else SCORPION)
        with heavy_work(request):
            game = dealer.new_game(wanted, seat.memos.kind_of_deal, clock.now())
        with seated(request) as seat:
            if is_under_way(seat.game):
                event = events.Arrived(is_new=True, displaced_a_game=True)
            scene = scene_of(request, seat, seat.put(game), event)
    return answer(request, seat, scene)


def is_under_way(game: Game | None) -> bool:
    return game is not None and game.is_started and not game.is_won


def _redirects(request: HttpRequest) -> bool:
    return request.method == "POST" and not board.is_htmx(request)


def _graded(request: HttpRequest, won: Game) -> Game:
    """A deal that was random or chosen gets its level once a win has proved it winnable."""
    if won.level:
        return won
    level = grade(won.variant, won.seed)
    with seated(request) as seat:
        if stored := seat.find(won.key):
            seat.store(replace(stored, level=level))
    return replace(won, level=level)
