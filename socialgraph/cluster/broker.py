"""Whether there is a broker. Asking does not load Celery."""

import os
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings

from socialgraph.runtime.errors import StartError

SETTING = "SOCIALGRAPH_BROKER_URL"


def broker_url() -> str | None:
    """The demo has none: workers elsewhere could not reach its simulator."""
    url = os.environ.get(SETTING, "").strip()
    if settings.DEMO or not url:
        return None
    with suppress(ValueError):
        parts = urlsplit(url)
        number = parts.path.removeprefix("/") or "0"
        if parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0 and number.isdecimal():
            return url
    # The value is left out, because it can hold a password.
    raise StartError(f"{SETTING} must look like redis://:PASSWORD@HOST:6379/0, or rediss:// for TLS.")
