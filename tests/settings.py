"""The real settings, in a throwaway home and a database of this process's own."""

import atexit
import os
import secrets
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("SOCIALGRAPH_")]:
    del os.environ[name]  # A developer's own keys and data must never reach a test.
os.environ["SOCIALGRAPH_HOME"] = tempfile.mkdtemp(prefix="socialgraph-test-")
os.environ["SOCIALGRAPH_DATABASE"] = f"test_{os.getpid()}_{secrets.token_hex(4)}"
# Playwright and async tests keep an event loop in the thread that also reads the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
atexit.register(shutil.rmtree, os.environ["SOCIALGRAPH_HOME"], ignore_errors=True)

from socialgraph.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Otherwise each test client lists every static file.
