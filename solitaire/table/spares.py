"""Deals for a page to keep, so that New game works with no connection."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..background.jobs import search
from ..display import error_pages
from ..display.notice import Notice
from ..game import clock, dealer
from ..game.standing import Standing
from ..htmx import HtmxRequest
from ..rules.variants import SCORPION
from ..storage import tickets
from ..storage.seat import kind_of_deal
from .board import board_context
from .forms import VariantForm


@require_safe
def spare(request: HtmxRequest) -> HttpResponse:
    """Nothing is stored: the board's ticket is all that there is of the game until it is played."""
    form = VariantForm(request.GET)
    if not form.is_valid():
        return error_pages.bad_link(request, form.complaint)
    variant = form.cleaned_data["variant"] or SCORPION
    kind = kind_of_deal(request.session)
    game = search(request, dealer.new_game, variant, kind, clock.now())
    context = board_context(request, game, Notice(), Standing(kind), lists_moves=True)
    context["ticket"] = tickets.issue(game, account_id=None)  # it outlasts a sign-in's end
    return render(request, "table/spare.html", context)
