from pathlib import Path
from urllib.parse import urlsplit

from django.conf.locale import LANG_INFO

from solitaire_site import environment
from solitaire_site.addresses import bracketed

DATA_DIR = environment.data_dir()
REDIS_URL = environment.redis_url()
PUBLIC_ORIGIN = environment.public_origin()
LISTENING_ON = environment.listening_address()
TRUSTED_PROXIES = environment.trusted_proxies(LISTENING_ON, PUBLIC_ORIGIN)
RATE_LIMITS = environment.rate_limits()
NETWORK_HOSTS = environment.network_hosts(LISTENING_ON, PUBLIC_ORIGIN)

_PACKAGE = Path(__file__).resolve().parent
_IN_CHECKOUT = (_PACKAGE.parent / "frontend" / "templates" / "base.html").is_file()
FRONTEND_DIR = (_PACKAGE.parent if _IN_CHECKOUT else _PACKAGE) / "frontend"

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
ROOT_URLCONF = "solitaire_site.urls"
TIME_ZONE = "UTC"

TRANSLATIONS = {file.stem: file for file in sorted((FRONTEND_DIR / "translations").glob("*.po"))}
COMPILED_TRANSLATIONS = DATA_DIR / "translations"
LOCALE_PATHS = [COMPILED_TRANSLATIONS]
LANGUAGE_CODE = "en-gb"
# English from any other country takes the first, as most of them write the day before the month.
LANGUAGES = [("en-gb", "English (UK)"), ("en-us", "English (US)")]
LANGUAGES += [(code, LANG_INFO[code]["name_local"]) for code in TRANSLATIONS]
FORMAT_MODULE_PATH = "solitaire_site.formats"
LANGUAGE_COOKIE_NAME = "language"

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",
    "solitaire_site",
    "games",
    "games.players",
    "games.deals",
    "games.attempts",
    "games.reviews",
    "games.races",
    "games.daily",
    "games.challenges",
    "games.clubs",
    "games.leaderboards",
    "games.accounts",
    "games.pages",
]

MIDDLEWARE = [
    "solitaire_site.health.healthz",
    "solitaire_site.health.time_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "games.players.middleware.remember_players",
    "games.players.languages.use_readers_language",
    "games.zones.use_readers_zone",
    "games.pages.errors.RefusalPages",
]

_OUR_TAGS = (
    *("game_picker", "previews", "results", "rules_pictures"),
    *("site", "takeovers", "thumbnails", "variant_brief"),
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.pages.context.site",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                *(f"games.pages.templatetags.{name}" for name in _OUR_TAGS),
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = (
    {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                # Without pings, a listener would never notice that Redis's machine has vanished.
                "hosts": [{"address": REDIS_URL, "health_check_interval": 5}],
                # Pub/sub ignores database numbers, so two sites on one Redis would swap news.
                "prefix": f"solitaire-{urlsplit(REDIS_URL).path.strip('/') or 0}",
            },
        }
    }
    if REDIS_URL
    else {}
)

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [FRONTEND_DIR / "static", COMPILED_TRANSLATIONS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "solitaire_site.static_files.BundledFiles"}}
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

AUTH_USER_MODEL = "players.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username"], "max_similarity": 0.9},
    },
]
SESSION_ENGINE = "games.players.session_store"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # The longest that browsers keep a cookie.

_HTTPS = PUBLIC_ORIGIN.startswith("https:")
_PUBLIC_HOST = urlsplit(PUBLIC_ORIGIN).netloc.removesuffix(f":{urlsplit(PUBLIC_ORIGIN).port}")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *NETWORK_HOSTS]
ALLOWED_HOSTS += filter(None, [_PUBLIC_HOST, bracketed(LISTENING_ON)])
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
CSRF_FAILURE_VIEW = "games.pages.account.stale_form"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_ORIGIN).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS else 0
# HSTS covers this host alone, as its owner's other names may be on plain HTTP.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SILENCED_SYSTEM_CHECKS += ["staticfiles.W004"]  # The translations are compiled after the checks.
# Browsers ignore this header over plain HTTP on a home network, and log an error for it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"throttle": {"()": "solitaire_site.logs.ThrottleWarnings"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["throttle"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "games": {"level": "INFO"},
        "solitaire_site": {"level": "INFO"},
    },
}
