"""Django's settings, from the environment (docs/settings.md). Reading them starts nothing."""

from urllib.parse import unquote, urlsplit

import environ

from socialgraph.runtime import logs
from socialgraph.runtime.home import ASSETS, home, private_folder, secret
from socialgraph.runtime.mongod import Mongod
from socialgraph.runtime.ports import LOOPBACK

env = environ.Env()

HOME = home()
DEMO = env.bool("SOCIALGRAPH_DEMO", False)
DEBUG = env.bool("SOCIALGRAPH_DEBUG", False)
SECRET_KEY = env.str("SOCIALGRAPH_SECRET_KEY", "") or secret(HOME / "secret_key")
TIME_ZONE = env.str("SOCIALGRAPH_TIME_ZONE", "") or "UTC"
USE_I18N = False
LOGGING = logs.config(
    private_folder(HOME / "logs") / "socialgraph.log", env.str("SOCIALGRAPH_LOG_LEVEL", "INFO").upper()
)

_uri = env.str("MONGODB_URI", "") or Mongod(HOME).uri
_name = env.str("SOCIALGRAPH_DATABASE", "") or unquote(urlsplit(_uri).path.strip("/")) or "socialgraph"
DATABASES = {
    "default": {
        "ENGINE": "django_mongodb_backend",
        "HOST": _uri,
        "NAME": f"{_name}_demo" if DEMO else _name,
    }
}
DATABASE_ROUTERS = ["django_mongodb_backend.routers.MongoRouter"]
DEFAULT_AUTO_FIELD = "django_mongodb_backend.fields.ObjectIdAutoField"
MIGRATION_MODULES = {
    app: f"socialgraph.runtime.migrations.{app}" for app in ("auth", "contenttypes", "sessions")
}

INSTALLED_APPS = [
    "socialgraph.apps.SocialgraphConfig",
    "socialgraph.apps.AuthConfig",
    "socialgraph.apps.ContentTypesConfig",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "socialgraph.web.access.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "socialgraph.web.urls"
WSGI_APPLICATION = "socialgraph.wsgi.application"
TEMPLATES = [
    {
        # Django wraps these loaders in its cached one.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "socialgraph.web.navigation.shell",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "socialgraph.web.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 600

LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "sign_in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SESSION_ENGINE = "socialgraph.web.sessions"
# Browsers share cookies between ports, and the demo may run beside the real thing.
SESSION_COOKIE_NAME = "demo_sessionid" if DEMO else "sessionid"

AUTHENTICATION_BACKENDS = ["socialgraph.web.sessions.PasswordBackend"]
OIDC_ISSUER = "" if DEMO else env.str("SOCIALGRAPH_OIDC_ISSUER", "")
OIDC_RP_CLIENT_ID = env.str("SOCIALGRAPH_OIDC_CLIENT_ID", "")
OIDC_RP_CLIENT_SECRET = env.str("SOCIALGRAPH_OIDC_CLIENT_SECRET", "")
OIDC_DOMAINS = [name.strip().lower() for name in env.list("SOCIALGRAPH_OIDC_DOMAINS", default=[])]
OIDC_RP_SIGN_ALGO = "RS256"
OIDC_USE_PKCE = OIDC_TOKEN_USE_BASIC_AUTH = True
OIDC_TIMEOUT = 10
if OIDC_ISSUER:
    AUTHENTICATION_BACKENDS.append("socialgraph.web.users.oidc.Backend")
    if not (OIDC_RP_CLIENT_ID and OIDC_RP_CLIENT_SECRET):
        raise ValueError("Single sign-on needs SOCIALGRAPH_OIDC_CLIENT_ID and SOCIALGRAPH_OIDC_CLIENT_SECRET")
    if urlsplit(OIDC_ISSUER).scheme != "https" and urlsplit(OIDC_ISSUER).hostname not in (
        "localhost",
        LOOPBACK,
    ):
        raise ValueError("SOCIALGRAPH_OIDC_ISSUER must start with https://")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("SOCIALGRAPH_ALLOWED_HOSTS", default=[])]
if env.bool("SOCIALGRAPH_HTTPS", False):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]  # The proxy itself asks for it.
    SECURE_HSTS_SECONDS = 365 * 86_400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
PROXIES = env.int("SOCIALGRAPH_PROXIES", 0)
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
