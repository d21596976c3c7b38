from django.urls import path

from . import download, replays, views

urlpatterns = [
    path("stats/", views.stats, name="stats"),
    path("stats/history/", views.history, name="history"),
    path("stats/records.csv", download.download, name="download"),
    path("stats/reset/", views.reset, name="reset-records"),
    path("replay/<slug:replay_key>/", replays.replay, name="replay"),
]
