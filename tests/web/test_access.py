import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver

from socialgraph.web.access import Role, requires, role_of
from tests.support.users import make_user

ROLES = list(Role)


def views(patterns=None):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        yield from views(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.callback]


@pytest.mark.parametrize("held", ROLES)
def test_a_role_passes_its_own_guard_and_those_below(db, rf, held):
    request = rf.get("/")
    request.user = make_user(held)
    passed = []
    for needed in ROLES:
        try:
            requires(needed)(lambda request: HttpResponse())(request)
        except PermissionDenied:
            continue
        passed.append(needed)
    assert passed == ROLES[: ROLES.index(held) + 1]


def test_a_visitor_has_no_role():
    assert role_of(AnonymousUser()) is None


def test_no_view_that_asks_for_a_role_is_open_to_visitors():
    guarded = [view for view in views() if hasattr(view, "required_role")]
    assert guarded
    assert all(getattr(view, "login_required", True) for view in guarded)


def test_a_visitor_is_sent_to_sign_in_and_back(client):
    assert client.get("/users/?a=1").url == "/sign-in/?next=/users/%3Fa%3D1"


def test_a_refusal_names_the_role_needed(client_as, staff):
    response = client_as(staff).get("/users/")
    assert response.status_code == 403
    assert "needs the admin role" in response.text


def test_the_menu_shows_only_what_the_role_may_open(client_as, staff, admin):
    assert 'href="/users/"' in client_as(admin).get("/password/").text
    assert 'href="/users/"' not in client_as(staff).get("/password/").text
