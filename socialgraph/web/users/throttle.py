"""Limits on guessing passwords. The counts are in MongoDB, so all processes share them."""

import hashlib
import math
import time

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.strategies import FixedWindowRateLimiter

from socialgraph.rate_storage import rate_storage

# The tight limit is on the pair, so that a stranger's few guesses do not lock a user out.
PER_NAME_AND_ADDRESS = parse("5 per 5 minutes")
PER_NAME = parse("50 per hour")
PER_ADDRESS = parse("50 per 5 minutes")


class Attempt:
    def __init__(self, request: HttpRequest, username: str) -> None:
        # The name may be a mistyped password.
        self._name = hashlib.sha256(username.casefold().encode()).hexdigest()
        self._address = client_address(request)
        self._limiter = FixedWindowRateLimiter(rate_storage())

    def minutes_to_wait(self) -> int:
        """Counts this attempt before the password is checked, so parallel guesses gain nothing."""
        for limit, keys, allows in (
            (PER_ADDRESS, [self._address], self._limiter.test),
            (PER_NAME_AND_ADDRESS, [self._name, self._address], self._limiter.hit),
            (PER_NAME, [self._name], self._limiter.hit),
        ):
            if not allows(limit, *keys):
                seconds = self._limiter.get_window_stats(limit, *keys).reset_time - time.time()
                return max(math.ceil(seconds / 60), 1)
        return 0

    def failed(self) -> None:
        self._limiter.hit(PER_ADDRESS, self._address)

    def succeeded(self) -> None:
        self._limiter.clear(PER_NAME_AND_ADDRESS, self._name, self._address)
        self._limiter.clear(PER_NAME, self._name)


def client_address(request: HttpRequest) -> str:
    """Only the entries of X-Forwarded-For that our own proxies added are believed."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    return str(hops[max(len(hops) - 1 - settings.PROXIES, 0)]).strip()
