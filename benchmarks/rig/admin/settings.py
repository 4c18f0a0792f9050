from socialgraph import settings as _product
from socialgraph.settings import *  # noqa: F403

INSTALLED_APPS = [*_product.INSTALLED_APPS, "django.contrib.admin.apps.SimpleAdminConfig"]
ROOT_URLCONF = "benchmarks.rig.admin.urls"
SESSION_ENGINE = "django.contrib.sessions.backends.db"
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
# It is not made to pay for what only our own pages use.
MIDDLEWARE = [name for name in _product.MIDDLEWARE if name.startswith("django.")]
