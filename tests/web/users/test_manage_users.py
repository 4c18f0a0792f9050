import json

import pytest
from django.contrib.auth.models import User

from socialgraph.web.access import Role, role_of
from tests.support.queries import recorded
from tests.support.users import PASSWORD, make_user

NEW = {"username": "ada", "role": "operator", "new_password": PASSWORD, "is_active": "on"}


def stored(name):
    return User.objects.get(username=name)


@pytest.mark.parametrize("role", Role)
def test_an_admin_adds_a_user_of_any_role(client_as, admin, role):
    client_as(admin).post("/users/add/", {**NEW, "role": role})
    assert role_of(stored("ada")) is role
    assert stored("ada").check_password(PASSWORD)


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"username": "ADMIN"}, "is taken"),
        ({"username": "a.*("}, "valid username"),
        ({"new_password": "12345"}, "too short"),
        ({"role": "owner"}, "valid choice"),
    ],
)
def test_a_bad_new_user_is_refused_with_the_reason(client_as, admin, change, error):
    assert error in client_as(admin).post("/users/add/", {**NEW, **change}).text
    assert User.objects.count() == 1


def test_changing_a_role_keeps_the_password(client_as, admin, reviewer):
    client_as(admin).post(f"/users/{reviewer.pk}/", {"role": "operator", "is_active": "on"})
    assert role_of(stored("reviewer")) is Role.OPERATOR
    assert stored("reviewer").check_password(PASSWORD)


def test_deactivating_a_user_ends_their_session(client_as, admin, staff):
    theirs = client_as(staff)
    client_as(admin).post(f"/users/{staff.pk}/", {"role": "staff"})
    assert theirs.get("/password/").status_code == 302


@pytest.mark.parametrize("change", [{"role": "staff", "is_active": "on"}, {"role": "admin"}])
def test_the_last_admin_cannot_be_locked_out(client_as, admin, change):
    assert "last active admin" in client_as(admin).post(f"/users/{admin.pk}/", change).text
    assert role_of(stored("admin")) is Role.ADMIN


def test_an_admin_can_step_down_when_there_is_another(client_as, admin):
    make_user("admin", "second")
    client_as(admin).post(f"/users/{admin.pk}/", {"role": "staff", "is_active": "on"})
    assert role_of(stored("admin")) is Role.STAFF


def test_the_list_costs_the_same_however_many_users_there_are(client_as, admin):
    client = client_as(admin)
    client.get("/users/")
    with recorded() as few:
        client.get("/users/")
    for number in range(5):
        make_user("reviewer", f"user{number}")
    with recorded() as many:
        assert client.get("/users/").text.count("<td>Reviewer</td>") == 5
    assert len(many) <= len(few)


def test_the_list_downloads_without_passwords(client_as, admin, reviewer):
    lines = client_as(admin).get("/users/?download=jsonl").getvalue().splitlines()
    people = [json.loads(line) for line in lines]
    assert [(each["id"], each["role"]) for each in people] == [
        (str(admin.pk), "admin"),
        (str(reviewer.pk), "reviewer"),
    ]
    assert "password" not in people[0]
