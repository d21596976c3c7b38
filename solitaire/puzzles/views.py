"""The puzzles. A try rides in its board's form, so it never touches the game in the session."""

from collections.abc import Collection

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from ..display.boards import cards_context
from ..display.error_pages import problem
from ..display.links import parameter
from ..display.puzzles import notice_of_attempt
from ..game.puzzle_attempts import Attempt, PuzzleState, attempt_at
from ..game.puzzles import book, next_unsolved
from ..htmx import HtmxRequest
from ..rules.notation import format_line, format_move
from ..solver import Theme
from ..storage.auth import records_of
from ..storage.player import locked_player
from .forms import AttemptForm

_LONGEST_WORD = 40  # of a refused action, in an address


@require_safe
def first_unsolved(request: HtmxRequest) -> HttpResponse:
    """Opens the first puzzle that is not yet solved, of one theme if that is asked for."""
    solved, asked = records_of(request).solved_puzzles(), parameter(request, "theme").lower()
    theme = next((theme for theme in Theme if theme == asked), None)
    found = next_unsolved(solved, theme=theme) or next_unsolved((), theme=theme) or book()[1]
    return _render(request, attempt_at(found, ()), solved)


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HtmxRequest, number: int) -> HttpResponse:
    """Plays a try. A GET shows one from its query, which is where a plain form leads."""
    if number not in book():
        text = gettext("The puzzles are numbered from 1 to {count}.").format(count=len(book()))
        return problem(request, 404, gettext("No such puzzle"), text, offers_puzzles=True)
    is_try = request.method == "POST"
    form = AttemptForm(request.POST if is_try else request.GET)
    attempt = attempt_at(book()[number], form.steps())
    if is_try and attempt.state is PuzzleState.SOLVED:
        with locked_player(request) as player:
            player.records.note_solved(number)
    if is_try and not request.htmx:
        return redirect(reverse("puzzle", args=[number], query=_query_for(request, attempt)))
    return _render(request, attempt, records_of(request).solved_puzzles())


def _query_for(request: HtmxRequest, attempt: Attempt) -> dict[str, str]:
    """Gives the fields that show this attempt again, with whatever stopped it."""
    query = {"tried": attempt.tried}
    if stopped_by := format_move(attempt.spoiler) if attempt.spoiler else attempt.refused:
        query["actions"] = stopped_by[:_LONGEST_WORD]
    elif "to" in request.POST and not request.POST.get("card"):
        query["to"] = request.POST["to"][:_LONGEST_WORD]
    return query


def _render(request: HtmxRequest, attempt: Attempt, solved: Collection[int]) -> HttpResponse:
    puzzle, is_solved = attempt.puzzle, attempt.state is PuzzleState.SOLVED
    context = cards_context(attempt.game, notice_of_attempt(attempt), playable=not is_solved) | {
        "attempt": attempt,
        "is_puzzle": True,
        "number": puzzle.number,
        "puzzle_path": reverse("puzzle", args=[puzzle.number]),
        "moves": format_line(puzzle.moves),
        "was_solved": puzzle.number in solved,
        "solved": len(solved),
        "total": len(book()),
        "next": next_unsolved({*solved, puzzle.number}, after=puzzle.number),
    }
    return render(request, f"puzzles/{'board' if request.htmx else 'page'}.html", context)
