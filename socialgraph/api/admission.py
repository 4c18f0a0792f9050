"""Who gets in: the key, then the rate, then the role. Nothing else of a request is read before them."""

import math
import time

from django.contrib.auth.models import User
from django.http import HttpRequest
from limits import RateLimitItemPerMinute
from limits.strategies import FixedWindowRateLimiter
from ninja.security import HttpBearer

from socialgraph.api import keys, limits
from socialgraph.api.bodies import check_size
from socialgraph.api.errors import ApiError
from socialgraph.rate_storage import rate_storage
from socialgraph.web.access import Role, has_role


class Key(HttpBearer):
    """A session's cookie is never accepted, so no other site can make a browser act."""

    openapi_description = "Make one under “API keys” in the account menu."

    def __init__(self, role: Role) -> None:
        super().__init__()
        self.role = role

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = keys.owner_of(token.strip())
        if user is None:
            return None
        _count_request(user)
        if not has_role(user, self.role):
            raise ApiError(403, f"This needs the {self.role} role.")
        check_size(request)
        request.user = user
        return user


OPERATOR, REVIEWER, STAFF = Key(Role.OPERATOR), Key(Role.REVIEWER), Key(Role.STAFF)


def _count_request(user: User) -> None:
    limiter = FixedWindowRateLimiter(rate_storage())
    rate = RateLimitItemPerMinute(limits.REQUESTS_A_MINUTE, namespace="api")
    if not limiter.hit(rate, str(user.pk)):
        seconds = max(math.ceil(limiter.get_window_stats(rate, str(user.pk)).reset_time - time.time()), 1)
        message = f"A user can make {limits.REQUESTS_A_MINUTE:,} requests a minute. Wait {seconds} s."
        raise ApiError(429, message, {"Retry-After": str(seconds)})
