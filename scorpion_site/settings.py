"""Safe with no set-up. docs/deployment.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path

from . import database_settings, environment, mail_settings, public_address
from .bare_settings import AUTH_USER_MODEL, INSTALLED_APPS  # noqa: F401

_PROJECT = Path(__file__).resolve().parent.parent

DATA_DIR = environment.writable_data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.flag("SCORPION_DEBUG")
DATABASES = {"default": database_settings.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "scorpion_site.urls"
WSGI_APPLICATION = "scorpion_site.wsgi.application"
TIME_ZONE = "UTC"
IS_SIGN_UP_OPEN = environment.flag("SCORPION_SIGN_UP", default=True)

_PUBLIC = public_address.read()
_PATH = _PUBLIC.path if _PUBLIC else ""
FORCE_SCRIPT_NAME = _PATH or None

LANGUAGE_CODE = "en"
LANGUAGES = [  # each under its own name, for a reader who knows no other
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt-br", "Português (Brasil)"),
    ("ru", "Русский"),
    ("ja", "日本語"),
]
LOCALE_PATHS = [_PROJECT / "solitaire" / "locale"]
FORMAT_MODULE_PATH = "scorpion_site.formats"

MIDDLEWARE = [
    "scorpion_site.middleware.mark_middleware",  # first, so that no answer goes without the mark
    "django_htmx.middleware.HtmxMiddleware",  # every error page asks `request.htmx`
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "scorpion_site.cookie_migration.cookie_migration_middleware",
    "solitaire.pages.middleware.preferences_middleware",
    "django.middleware.locale.LocaleMiddleware",  # before all that can answer with an error page
    "solitaire.pages.middleware.page_language_middleware",
    "scorpion_site.middleware.GuardMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    # No AuthenticationMiddleware, and so no `request.user`: on a changed password Django would
    # empty the session outside its lock. Use `account_of(request)` from solitaire/storage/auth.py.
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_PROJECT / "templates"],
        "APP_DIRS": True,  # the wheel carries that folder inside this package
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# `scorpion serve` builds the static files. Everything else serves the sources as they are.
_BUILT_STATIC = environment.flag("SCORPION_BUILT_STATIC")
STATIC_URL = f"{_PATH}/static/"
STATIC_ROOT = DATA_DIR / "static" if _BUILT_STATIC else None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not _BUILT_STATIC
WHITENOISE_MAX_AGE = 60 if _BUILT_STATIC else 0  # hashed names are cached for good regardless
STORAGES = {
    "staticfiles": {
        "BACKEND": "scorpion_site.static_files.BuiltStorage"
        if _BUILT_STATIC
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    }
}

COOKIE_PREFIX = environment.cookie_prefix(SECRET_KEY, str(DATABASES["default"]["NAME"]), _PATH)
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}csrftoken"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}language"
# With no slash behind, so that "/cards" gets them as "/cards/" does.
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = _PATH or "/"
SESSION_ENGINE = "solitaire.storage.session_store"
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60  # the longest that browsers keep a cookie
CSRF_COOKIE_AGE = SESSION_COOKIE_AGE
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "solitaire.pages.errors.csrf_failure"
MESSAGE_STORAGE = "solitaire.cookies.MessageStorage"

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 100
FILE_UPLOAD_HANDLERS: list[str] = []

# With no public address the game answers to any name, so that a phone on the network can play.
_HTTPS = _PUBLIC is not None and _PUBLIC.scheme == "https"
PUBLIC_ORIGIN = _PUBLIC.origin if _PUBLIC else ""
ALLOWED_HOSTS = [_PUBLIC.host, "localhost", "127.0.0.1", "[::1]"] if _PUBLIC else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if _PUBLIC else []
PROXY_COUNT = environment.count("SCORPION_PROXY_COUNT", default=int(_HTTPS))
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
# HSTS for subdomains, and its preloading, are for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _HTTPS else None
SECURE_SSL_HOST = _PUBLIC.netloc if _PUBLIC else None
SECURE_REDIRECT_EXEMPT = [r"(^|/)healthz$"]

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_HASHERS = ["solitaire.accounts.hashers.PooledHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "solitaire.accounts.passwords.SimilarityValidator"},
]

# A lock-out holds one name at one address, so a stranger cannot lock a player out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_SENSITIVE_PARAMETERS = [  # it stores a failed form's other fields as they were typed
    *("username", "ip_address", "email"),
    *("old_password", "new_password1", "new_password2"),
]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_CLIENT_IP_CALLABLE = "solitaire.client_address.client_address"
AXES_USERNAME_CALLABLE = "solitaire.storage.limits.attempted_name"
AXES_LOCKOUT_CALLABLE = "solitaire.pages.errors.locked_out"

_MAIL = mail_settings.mail_server()
MAIL_IS_SET_UP = bool(_MAIL)
globals().update(_MAIL)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"brief": {"()": "scorpion_site.logs.ClientFaultsInOneLine"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},  # it would warn of every request that waits
    },
}
