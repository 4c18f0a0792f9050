"""A provider's answer to one request, and the statuses that mean the same everywhere."""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from generators.contract.errors import Code, ExternalFetchError, unreadable

REDIRECTS = frozenset({301, 302, 303, 307, 308})

# Group 1 is an escape that stays. The rest is half of a surrogate pair.
_ESCAPE = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)

Model = TypeVar("Model", bound=BaseModel)


def from_json(model: type[Model], text: bytes) -> Model | None:
    """JavaScript cuts text in the middle of an emoji, and pydantic refuses a whole document for that."""
    try:
        return model.model_validate_json(text)
    except ValidationError:
        mended = _ESCAPE.sub(lambda escape: escape[1] or rb"\ufffd", text)
        return None if mended == text else from_json(model, mended)


@dataclass(frozen=True, slots=True)
class Reply:
    # The URL can hold a key and the body is never logged.
    url: str = field(repr=False)
    status: int
    # Names in lower case.
    headers: Mapping[str, str] = field(repr=False)
    body: bytes = field(repr=False)

    def read(self, model: type[Model]) -> Model:
        """The body as `model`. Another shape is a failure to read, never an absence."""
        if (found := self.peek(model)) is None:
            raise unreadable("changed_shape")
        return found

    def peek(self, model: type[Model]) -> Model | None:
        """The body as `model` if it is one; for error bodies, which may be anything."""
        return from_json(model, self.body)

    @property
    def location(self) -> str | None:
        return self.headers.get("location") if self.status in REDIRECTS else None

    @property
    def retry_after(self) -> float | None:
        value = self.headers.get("retry-after", "")
        with suppress(ValueError):
            return max(float(value), 0) if math.isfinite(float(value)) else None
        with suppress(ValueError, OverflowError):
            return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
        return None

    def failure(self, *, keyed: bool) -> ExternalFetchError:
        """What a status that no one expected means."""
        if self.status == 429:
            return ExternalFetchError(Code.RATE_LIMITED, retry_after=self.retry_after)
        if keyed and self.status == 401:
            return ExternalFetchError(Code.CREDENTIAL_REJECTED)
        if keyed and self.status == 402:
            return ExternalFetchError(Code.CREDIT_EXHAUSTED)
        passing = self.status >= 500
        return ExternalFetchError(
            Code.UPSTREAM_UNAVAILABLE,
            f"http_{self.status}",
            retry_after=self.retry_after if passing else None,
            passing=passing,
        )
