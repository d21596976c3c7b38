"""The views that put a game on the table: `/`, links, the daily, New game and going back.

`storage/current_game.py` says which game each of them means.
"""

from dataclasses import replace
from datetime import date

from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from ..background.jobs import search
from ..display import error_pages, input_errors
from ..display.links import parameter
from ..display.news import News
from ..game import clock, days, dealer
from ..game.actions import Effect
from ..game.batches import Batch, Step
from ..game.events import Arrived, Event, Mishap, Misspelt, Obstacle, Quiet, Refused
from ..game.game import Game
from ..htmx import HtmxRequest
from ..rules.spelling import tidy
from ..rules.variants import SCORPION, Variant
from ..storage import current_game, dailies, zones
from ..storage.player import Player, locked_player
from ..storage.standing import choose_kind_of_deal, kind_of_deal
from ..storage.table import variant_on_table
from .board import prepare_board, render_board
from .forms import DAILY, ActionForm, DealForm, NewGameForm, VariantForm

OWN_GAME = "own"  # in place of a key, for whichever game is the player's own when it is pressed


@require_safe
def table(request: HtmxRequest) -> HttpResponse:
    form = DealForm({name: parameter(request, name) for name in request.GET})
    if not form.is_valid():
        return error_pages.bad_link(request, form.complaint)
    variant, seed = form.cleaned_data["variant"], form.cleaned_data["seed"]
    if seed is None:
        return resume_or_deal(request, Quiet(), variant)
    variant = variant or variant_on_table(request.session)
    return _open_link(request, Game.dealt(variant, seed, clock.now()))


@require_safe
def daily(request: HtmxRequest) -> HttpResponse:
    form = VariantForm({"variant": parameter(request, "variant")})
    if not form.is_valid():
        return error_pages.bad_link(request, form.complaint)
    variant = form.cleaned_data["variant"] or variant_on_table(request.session)
    typed, today = tidy(parameter(request, "date")), zones.today(request)
    day: date | None = days.parse_day(typed) if typed else today
    if day is None or not days.FIRST_DAY <= day <= days.last_day(clock.now()):
        return error_pages.bad_link(request, input_errors.bad_day(typed, day, today))
    return _open_link(request, dailies.daily_game(request, variant, day))


@require_safe
def my_game(request: HtmxRequest) -> HttpResponse:
    """Opens the player's own game. With none, it is the same as `/`."""
    with locked_player(request) as player:
        game = take_up(player, current_game.own_game(player))
        board = game and prepare_board(request, player, game, News(Quiet()))
    return render_board(request, board) if board else resume_or_deal(request, Quiet())


@require_POST
def resume(request: HtmxRequest) -> HttpResponse:
    """Goes back to one of the player's unfinished games."""
    batch, key = ActionForm(request.POST).batch(), request.POST.get("game", "")
    with locked_player(request) as player:
        _leave(player, batch, current_game.for_board(player, batch.state, batch.ticket))
        is_own, board = key == OWN_GAME, None
        game = current_game.own_game(player) if is_own else current_game.by_key(player, key)
        if game := take_up(player, game):
            current_game.note_resumed(player, game, clock.now())
            board = prepare_board(request, player, game, News(Arrived(is_new=False)))
    if board is None:
        return resume_or_deal(request, Refused(Obstacle.NOT_RESUMABLE))
    return render_board(request, board)


@require_POST
def new(request: HtmxRequest) -> HttpResponse:
    """Deals a new game, or opens the daily or a typed number, which are side trips."""
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return _refuse_new_game(request, form.mistake)
    # As a batch of one, so that a second click is known for a repeat as any other is.
    batch = ActionForm(request.POST).batch(Step.report(form.word, Quiet()))
    with locked_player(request) as player:
        last = current_game.for_board(player, batch.state, batch.ticket) or player.table.game
    game = _deal(request, form, last.variant if last else SCORPION)

    with locked_player(request) as player:
        if form.cleaned_data["deals"] in dealer.KINDS_OF_DEAL:
            choose_kind_of_deal(player.session, form.cleaned_data["deals"])
        game, event = _start(player, batch, game)
        board = prepare_board(request, player, game, News(event))
    return render_board(request, board)


def resume_or_deal(
    request: HtmxRequest, event: Event, variant: Variant | None = None
) -> HttpResponse:
    """Answers with the game that `/` means, or deals if there is none of that variant."""
    with locked_player(request) as player:
        found, board = current_game.for_home(player), None
        if found and not found.is_won and variant in (None, found.variant):
            game = found if found is player.table.game else found.taken_up(clock.now())
            board = prepare_board(request, player, player.table.switch_to(game), News(event))
    if board:
        return render_board(request, board)

    variant = variant or (found.variant if found else SCORPION)
    game = search(request, dealer.new_game, variant, kind_of_deal(request.session), clock.now())
    with locked_player(request) as player:
        previous = player.table.game
        if previous and previous.is_under_way and not player.records.is_lost(previous):
            event = Arrived(is_new=True, way_back=previous.key)
        current_game.note_dealt(player, game)
        game = player.table.choose_game(game, at=clock.now())
        board = prepare_board(request, player, game, News(event))
    return render_board(request, board)


def take_up(player: Player, game: Game | None) -> Game | None:
    """Brings an unfinished game to the table, where it stood. Gives None for any other."""
    if game is None or game.is_won:
        return None
    linked = current_game.on_table(player)
    if linked and linked.is_same_deal(game) and not linked.is_started:
        game = game.reached_by(linked)  # an earlier attempt at the deal that a link has opened
    return player.table.choose_game(game.taken_up(clock.now()), at=clock.now())


def _open_link(request: HtmxRequest, linked: Game) -> HttpResponse:
    with locked_player(request) as player:
        linked = replace(linked, rival=player.records.rival(parameter(request, "beat"), linked))
        game, arrival = _take_side_trip(player, linked)
        board = prepare_board(request, player, game, News(arrival))
    return render_board(request, board)


def _take_side_trip(player: Player, linked: Game) -> Effect:
    """Puts a deal that was asked for by its number or its day on the table. No result changes."""
    previous, game = current_game.on_table(player), current_game.for_link(player, linked)
    is_on_table = player.table.holds(game)
    earlier = None if is_on_table or game.is_started else player.records.unfinished_attempt(game)
    if earlier and earlier.day and linked.day:
        earlier = None  # the day has been won since, and this is "Play again"
    is_displacing = previous and previous.is_under_way and previous.key != game.key
    way_back = earlier or (previous if is_displacing else None)

    game = game if is_on_table else game.taken_up(clock.now())
    game = player.table.choose_game(game.reached_by(linked), at=clock.now())
    is_daily_again = linked.day and not game.is_started
    return game, Arrived(
        is_new=not game.is_started,
        way_back=way_back.key if way_back else "",
        from_friend=linked.rival is not None,
        has_earlier_attempt=earlier is not None,
        won_before_in=player.records.daily_win_seconds(game) if is_daily_again else None,
    )


def _deal(request: HtmxRequest, form: NewGameForm, last_variant: Variant) -> Game:
    """Makes the game that the New game form asks for. It may search, so hold no lock."""
    variant = form.cleaned_data["variant"] or last_variant
    seed, kind = form.cleaned_data["seed"], form.cleaned_data["deals"]
    if seed is not None:
        return Game.dealt(variant, seed, clock.now())
    if kind == DAILY:
        return dailies.daily_game(request, variant, zones.today(request))
    kind = kind or kind_of_deal(request.session)
    return search(request, dealer.new_game, variant, kind, clock.now())


def _start(player: Player, batch: Batch, dealt: Game) -> Effect:
    """Leaves the board's game for the one just dealt, unless the request is a repeat or behind."""
    if player.table.game and batch.steps_already_in(player.table.game):
        return player.table.game, Quiet()
    shown = current_game.for_board(player, batch.state, batch.ticket)
    if shown and not shown.is_won and batch.is_behind(shown):
        return player.table.choose_game(shown, at=clock.now()), Mishap.BEHIND
    _leave(player, batch, shown)

    dealt = replace(dealt, intent=batch.intent_after(1))
    if dealt.is_side_trip:
        return _take_side_trip(player, dealt)
    previous = player.table.game
    arrival = Arrived(
        is_new=True,
        way_back=previous.key if previous and previous.is_under_way else "",
        lost_a_game=current_game.note_new_game(player, dealt, left=shown, at=clock.now()),
        had_run_out=shown is not None and shown.ran_out,
    )
    return player.table.choose_game(dealt, at=clock.now()), arrival


def _leave(player: Player, batch: Batch, shown: Game | None) -> None:
    """Stores the time on the board that is being left, and makes its game the one to go back to."""
    if batch.state and shown and not shown.is_won and not batch.is_behind(shown):
        player.table.switch_to(shown.timed(batch.now, batch.clock))


def _refuse_new_game(request: HtmxRequest, mistake: Misspelt) -> HttpResponse:
    """Shows the sheet again over the board's game, even a won one."""
    batch = ActionForm(request.POST).batch()
    with locked_player(request) as player:
        game = current_game.for_board(player, batch.state, batch.ticket)
        if game and not game.is_won:
            game = player.table.choose_game(game, at=batch.now)
        board = game and prepare_board(request, player, game, News(mistake))
    return render_board(request, board) if board else resume_or_deal(request, mistake)
