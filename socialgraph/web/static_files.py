from functools import cache
from typing import Any

from django.contrib.staticfiles.storage import StaticFilesStorage


class Storage(StaticFilesStorage):
    """Remembers each file's address, since every page asks for a dozen."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.url = cache(self.url)  # type: ignore[method-assign]
