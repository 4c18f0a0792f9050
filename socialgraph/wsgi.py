"""The site, for any WSGI server. Without MONGODB_URI each process shares the home's embedded MongoDB."""

import atexit
import gc
import os
from contextlib import ExitStack

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from socialgraph.runtime import database

os.environ["DJANGO_SETTINGS_MODULE"] = "socialgraph.settings"
_held = ExitStack()
atexit.register(_held.close)
_held.enter_context(database.available())

application = get_wsgi_application()
database.claim()
get_resolver().check()  # Imports every view now, not during the first request.
gc.freeze()  # So that no request waits while all that code is searched for cycles.
