"""Enough for the commands that must not make, or write to, a data folder."""

INSTALLED_APPS = [
    "scorpion_site",  # first, so that its commands replace Django's
    "solitaire",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "scorpion_site.static_files.StaticFilesConfig",
    "django_htmx",
    "axes",
]
AUTH_USER_MODEL = "solitaire.Account"
