from django.urls import include, path

from solitaire.pages import errors

urlpatterns = [
    path("", include("solitaire.table.urls")),
    path("", include("solitaire.stats.urls")),
    path("puzzles/", include("solitaire.puzzles.urls")),
    path("account/", include("solitaire.accounts.urls")),
    path("", include("solitaire.pages.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
