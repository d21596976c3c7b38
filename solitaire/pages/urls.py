from django.urls import path

from . import crawlers, offline, rules, settings, views

urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("rules/<slug:name>/", rules.variant_rules, name="variant-rules"),
    path("settings/", settings.settings, name="settings"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", offline.worker, name="worker"),
    path("phrases.<slug:language>.<slug:version>.js", offline.phrases_script, name="phrases"),
    path("offline/", offline.elsewhere, name="offline"),
    path("offline/table/", offline.bare_table, name="bare-table"),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("healthz", views.health, name="health"),
]
