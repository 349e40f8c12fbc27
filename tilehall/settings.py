"""One set of settings for the laptop and the server; docs/hosting.md lists the variables."""

import gc
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from tilehall.folders import data_folder, stored_secret_key

# At the usual 700, starting up spends about a tenth of its time looking for garbage.
gc.set_threshold(20_000)

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent
DATA_FOLDER = data_folder()
REDIS_URL: str = env.str("REDIS_URL", "")

DEBUG = False
SECRET_KEY: str = env.str("SECRET_KEY", "") or stored_secret_key()
SITE_URL: str = env.str("SITE_URL", "").rstrip("/")
TRUSTED_PROXIES: list[str] = env.list("TRUSTED_PROXIES", default=[])
IS_HTTPS = SITE_URL.startswith("https://")
if IS_HTTPS and not TRUSTED_PROXIES:
    raise ImproperlyConfigured("SITE_URL is https, so TRUSTED_PROXIES must give the address of the HTTPS proxy.")
# A laptop is reached by whatever name or address the venue's network gives it. Health checks use loopback.
ALLOWED_HOSTS: list[str] = [
    *(env.list("ALLOWED_HOSTS", default=[]) or [str(urlsplit(SITE_URL).hostname) if IS_HTTPS else "*"]),
    "127.0.0.1",
]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = IS_HTTPS
# A club's other sites may share its domain and lack HTTPS, and browsers remember these two for months.
SECURE_HSTS_INCLUDE_SUBDOMAINS: bool = env.bool("HSTS_INCLUDE_SUBDOMAINS", False)
SECURE_HSTS_PRELOAD: bool = env.bool("HSTS_PRELOAD", False)
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They ask for those two.
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if IS_HTTPS else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^livez$", "^static/"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if IS_HTTPS else []
ON_EVERY_NETWORK: bool = env.bool("TILEHALL_ON_EVERY_NETWORK", False)  # Set by `serve`, for its web processes.
ON_LAPTOP: bool = env.bool("TILEHALL_ON_LAPTOP", False)  # Likewise: its owner has no terminal, and no proxy.
SERVED_AT: str = env.str("TILEHALL_SERVED_AT", "http://127.0.0.1:8000")  # Likewise.
KEEP_AWAKE: bool = env.bool("TILEHALL_KEEP_AWAKE", True)  # A laptop, while a round or a night is open.
# Set by the image. A container's own network addresses mean nothing outside it.
IN_CONTAINER: bool = env.bool("TILEHALL_IN_CONTAINER", False)

INSTALLED_APPS = [
    "tilehall",
    "venue",
    "series",
    "books",
    "nights",
    "tournaments",
    "ratings",
    "games",
    "clubs",
    "jobs",
    "web",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "web.slow_work.GiveWay",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tilehall.serving.middleware.content_security_policy",
    "django.middleware.locale.LocaleMiddleware",
    "tilehall.serving.middleware.refuse_oversize",
    "tilehall.serving.rate_limits.RateLimits",
    "tilehall.backups.changes.note_changes",
    "web.once.Once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tilehall.serving.visitors.VisitorsShare",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "web.questions.AskQuestions",
    "clubs.redirects.follow_merges",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "tilehall.urls"

# A wheel carries the templates and the manual inside the package; a checkout keeps them at the top.
TEMPLATE_FOLDER = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
DOCS_FOLDER = TEMPLATE_FOLDER.parent / "docs"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tilehall.laptop.context.laptop",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django.templatetags.tz",
                "clubs.templatetags.clubs",
                "web.templatetags.figures",
                "web.templatetags.once",
            ],
        },
    }
]
FORM_RENDERER = "web.forms.FormRenderer"

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # The pool's pauses between tries double, so it must start afresh soon to notice that the database is back.
        "pool": {"min_size": 1, "max_size": 8, "timeout": 5, "reconnect_timeout": 2},
        **DATABASES["default"].get("OPTIONS", {}),
    }
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_FOLDER / "tilehall.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # Writers queue at BEGIN rather than failing midway, and a commit survives a power cut.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "clubs.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "home"
# A whole room shares one address, so someone else's mistakes must not lock the director out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 5 / 60  # Hours.
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"
AXES_VERBOSE = False

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский"), ("tr", "Türkçe"), ("vi", "Tiếng Việt")]
LOCALE_PATHS = [PACKAGE / "locale"]
FORMAT_MODULE_PATH = "tilehall.locale"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600  # A file's address changes with its contents.
STORAGES = {**global_settings.STORAGES, "staticfiles": {"BACKEND": "web.static_files.FingerprintedStorage"}}

CELERY_BROKER_URL = REDIS_URL or "memory://"
# Redis only wakes workers, so a request gives up on it at once; the sweep finds the job.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_TIMEOUT = 1
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 0,
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    # The sweep repeats lost messages, so Redis need not track them. A failed acknowledgement would stall the worker.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# A queue for each of `jobs.models.Lane`. A worker that names none takes both.
CELERY_TASK_QUEUES = {lane: {"exchange": lane, "routing_key": lane} for lane in ("urgent", "ordinary")}
CELERY_TASK_DEFAULT_QUEUE = "ordinary"
JOB_SWEEP_SECONDS = 5.0
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # It keeps no file, so a kill can spoil none.
CELERY_BEAT_SCHEDULE = {
    f"sweep-{lane}": {
        "task": "jobs.sweep",
        "args": [lane],
        "schedule": JOB_SWEEP_SECONDS,
        "options": {"queue": lane, "expires": JOB_SWEEP_SECONDS},
    }
    for lane in CELERY_TASK_QUEUES
}
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# How long an urgent job waits for a worker before the director's request runs it.
JOB_PATIENCE_SECONDS = 2.0
JOB_URGENT_HERE = False  # A laptop's web process sets it, and then pairs without waiting for a job process to start.
JOB_THREADS = True  # Whether a job that waits for another computer gets a thread of its own.

# It is read when a letter is sent, so that a slip in it holds up the mail and not the site.
EMAIL_URL = os.environ.get("EMAIL_URL", "")
EMAIL_TIMEOUT = 30
PASSWORD_RESET_TIMEOUT = 3600

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["clubs.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["web.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "web.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "web.api.schema.Schema",
    "EXCEPTION_HANDLER": "web.api.refusals.answer_refusal",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tilehall API",
    "DESCRIPTION": "Scrabble clubs, tournaments, games and ratings.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    # Several unrelated fields are called "state" or "kind", so choices are listed in place and not by name.
    "POSTPROCESSING_HOOKS": [],
}

WORDNIK_URL: str = env.str("WORDNIK_URL", "") or (
    "https://raw.githubusercontent.com/wordnik/wordlist/46e6215d0f90356afe9c8ba4be347e7e98cb425c/wordlist-20210729.txt"
)
# An import of games sends many files, and then a field for each name in them.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("LOG_LEVEL", "WARNING")},
    "loggers": {
        "django.request": {"level": "ERROR"},  # A refusal is an answer, not a fault.
        "django.security.RequestDataTooBig": {"level": "CRITICAL"},
        "django.security.TooManyFieldsSent": {"level": "CRITICAL"},
        "django.security.TooManyFilesSent": {"level": "CRITICAL"},
        "celery": {"level": "WARNING"},  # Or each sweep would take three lines; jobs log their own outcome.
        "celery.apps": {"level": "INFO"},
    },
}
