"""Who gets in where. Routes come from the URL configuration, so a new one fails until it is listed."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from socialgraph.api import keys
from socialgraph.web.access import Role
from tests.support.users import make_user

VISITORS = ["nobody", *Role]
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
KINDS = ("accounts", "venues", "contents")
# By the least visitor who gets in. A route is read with GET unless it names its method.
LEAST = {
    "nobody": [
        *(
            "/sign-in/",
            "POST /sign-in/",
            "PUT /sign-in/",
            "/sign-in/oidc/",
            "/sign-in/oidc/callback/",
            "/healthz",
            "/metrics",
        ),
        *(f"{method} /api/" for method in METHODS),
    ],
    "operator": [
        *("/", "/tokens/*/", "/tokens/more/*/*/", "/tokens/*/overlap/", "/search/", "/search/suggestions/"),
        *(f"/{kind}/*/{part}" for kind in KINDS for part in ("", "tokens/", "matched/")),
        *("/contents/*/quoted-by/", "/history/*/metrics/", "/history/*/changes/"),
        *("/shared/", "/compare/", "/same-target/", "/graph/", "/graph/state/", "/graph/graphml/"),
        *("/lab/", "/lab/gallery/", "/lab/checklist/", "/feeds/", "/feeds/*/", "/feeds/first-tokens/"),
        *(
            "/review/",
            "/review/start/",
            "/review/log/",
            "/review/*/",
            "/review/*/skip/",
            "/review/*/preview/",
        ),
        *("/health/", "/health/urls/", "/health/attempts/*/*/", "/jobs/", "/jobs/*/"),
        *("/jobs/*/objects/", "/api/v1/health/urls"),
        *("/inbox/", "POST /inbox/read/", "/inbox/watching/", "POST /inbox/watching/*/*/"),
        *("/password/", "POST /password/", "POST /sign-out/"),
        *(
            "/api-keys/",
            "POST /api-keys/",
            "POST /api-keys/*/revoke/",
            "/api/v1/docs",
            "/api/v1/openapi.json",
        ),
        *(f"/api/v1/tokens{part}" for part in ("", "/*", "/*/links", "/*/overlap", "/*/overlap/*")),
        *(f"/api/v1/objects/*/*{part}" for part in ("", "/tokens", "/matched", "/metrics", "/changes")),
        *("/api/v1/objects/content/*/chain", "/api/v1/objects/content/*/quoted-by"),
        *("/api/v1/candidates", "/api/v1/candidates/*", "/api/v1/decisions", "/api/v1/decisions/*"),
        *(f"/api/v1/jobs{part}" for part in ("", "/*", "/*/urls", "/*/objects")),
        *(
            "/api/v1/lookup",
            "/api/v1/shared",
            "/api/v1/health",
            "/api/v1/feeds",
            "/api/v1/feeds/sources/*/runs",
        ),
    ],
    "reviewer": [
        *("POST /review/*/decide/", "POST /review/reject/", "POST /review/log/*/undo/"),
        *("POST /api/v1/candidates/*/decisions", "POST /api/v1/decisions/*/undo"),
    ],
    "staff": [
        *("/import/", "/import/*/", "/jobs/new/"),
        *(f"POST /import/{part}/" for part in ("file", "token", "*/confirm", "*/discard")),
        *(f"POST /jobs/{part}/" for part in ("selected", "start", "*/cancel")),
        *(f"POST /feeds/{part}/" for part in ("start", "flag", "enable", "*/disable", "*/run")),
        *("POST /health/platforms/*/", "POST /health/budgets/*/"),
        *("POST /api/v1/tokens", "POST /api/v1/tokens/bulk", "PATCH /api/v1/feeds"),
        *(f"POST /api/v1/jobs{part}" for part in ("", "/preview", "/*/cancel")),
        *(f"POST /api/v1/feeds/sources{part}" for part in ("", "/*/disable", "/*/runs")),
        *("PUT /api/v1/health/platforms/*", "PUT /api/v1/health/budgets/*"),
    ],
    "admin": [
        *(
            "/users/",
            "/users/add/",
            "POST /users/add/",
            "/users/*/",
            "POST /users/*/",
            "/inbox/destinations/",
        ),
        *(f"POST /inbox/destinations/{part}" for part in ("", "*/test/", "*/remove/")),
    ],
}
EXPECTED = {
    (method or "GET", route): VISITORS.index(least)
    for least, entries in LEAST.items()
    for method, _, route in (entry.rpartition(" ") for entry in entries)
}
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
# Any other is an id. That it names nothing does no harm: the role is checked first.
VALUES = {"kind": "account", "subject": "token", "platform": "x", "place": "0", "shown": "0"}


def patterns(entries, prefix="/"):
    for entry in entries:
        pattern = prefix + str(entry.pattern).replace("(?:/|$)", "/").strip("^$")
        yield from patterns(entry.url_patterns, pattern) if hasattr(entry, "url_patterns") else [pattern]


def paths_by_route():
    return {
        PARAMETER.sub("*", pattern): PARAMETER.sub(lambda m: VALUES.get(m[1] or m[2], "0" * 24), pattern)
        for pattern in patterns(get_resolver().url_patterns)
    }


def outcome(response):
    if response.status_code == 401 or response.get("Location", "").startswith("/sign-in/?next="):
        return "must sign in"
    return {403: "forbidden", 405: "no such method"}.get(response.status_code, "gets in")


def test_every_route_is_listed():
    assert set(paths_by_route()) == {route for _, route in EXPECTED}


@pytest.mark.parametrize("visitor", VISITORS)
def test_each_route_admits_its_role_and_those_above(db, visitor):
    user = None if visitor == "nobody" else make_user(visitor)
    client = Client(headers={"Authorization": f"Bearer {keys.make(user.pk, 'Walk')}"} if user else {})
    refusal = "forbidden" if user else "must sign in"
    found, expected = {}, {}
    for route, path in paths_by_route().items():
        for method in METHODS:
            least = EXPECTED.get((method, route))
            if least is None and visitor != "admin":
                continue  # That the highest role is refused a method shows that the route lacks it.
            if user and "_auth_user_id" not in client.session:
                client.force_login(user)
            found[method, route] = outcome(client.generic(method, path))
            admitted = least is not None and VISITORS.index(visitor) >= least
            expected[method, route] = (
                "gets in" if admitted else "no such method" if least is None else refusal
            )
    assert found == expected
