"""Decides what a board tells the player. Call it under the lock.

A plain form is answered with a redirect, so its news waits in the session for the next page.
"""

from dataclasses import replace

from ..display import preferences
from ..display.news import News, restored
from ..display.notice import Notice
from ..game.events import Quiet
from ..game.game import Game
from ..game.tips import Topic
from ..htmx import HtmxRequest
from ..storage.player import Player


def news_to_tell(request: HtmxRequest, player: Player, game: Game, news: News) -> News:
    """Gives a mishap if one is waiting, and else this request's news or the last form's."""
    left_by_form = restored(player.news.take(), game) if request.method != "POST" else None
    if mishap := player.news.take_mishap():
        return News(mishap)
    return left_by_form if left_by_form and isinstance(news.event, Quiet) else news


def standing_review(request: HtmxRequest, player: Player, game: Game) -> News | None:
    """Gives the solver's last word on this board, for a page that has lost it."""
    goes_on = request.method != "POST" or "review" in request.POST
    return restored(player.news.review, game) if goes_on else None


def keep_review(
    request: HtmxRequest, player: Player, game: Game, news: News, notice: Notice
) -> None:
    if request.method != "POST":
        return
    if news.has_solver_answer and notice.is_review:
        player.news.keep_review(news.stored_for(game))
    elif news.has_solver_answer or "review" not in request.POST:
        player.news.end_review()


def with_lesson(request: HtmxRequest, player: Player, game: Game, news: News) -> News:
    """Adds the lesson that is due, for news that leaves the note empty."""
    if player.news.is_waiting or "review" in request.POST:  # it may be a double click's second half
        return news
    topic = player.tips.take_topic(game.position)
    if topic is Topic.MARKS and "mark-movable" in preferences.chosen(request):
        return news  # the marks stay for this player
    return replace(news, lesson=topic) if topic else news


def keep_for_redirect(player: Player, game: Game, news: News, notice: Notice) -> None:
    if notice != Notice():  # a repeat has nothing to say, and leaves the first request's news
        player.news.leave(news.stored_for(game))
