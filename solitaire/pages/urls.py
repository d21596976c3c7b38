from django.urls import path

from . import offline, settings, views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("settings/", settings.settings, name="settings"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", offline.worker, name="worker"),
    path("phrases.<slug:language>.<slug:version>.js", offline.phrases_script, name="phrases"),
    path("offline/", offline.elsewhere, name="offline"),
    path("offline/table/", offline.bare_table, name="bare-table"),
    path("robots.txt", views.robots),
    path("healthz", views.health, name="health"),
]
