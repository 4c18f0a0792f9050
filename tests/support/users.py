import pytest
from django.contrib.auth.models import User
from django.test import Client

from socialgraph.web.access import set_role

PASSWORD = "a long test password"


def make_user(role, username=None):
    user = User.objects.create_user(username or role, password=PASSWORD)
    set_role(user, role)
    return user


@pytest.fixture
def operator(db):
    return make_user("operator")


@pytest.fixture
def reviewer(db):
    return make_user("reviewer")


@pytest.fixture
def staff(db):
    return make_user("staff")


@pytest.fixture
def admin(db):
    return make_user("admin")


@pytest.fixture
def client_as(db):
    """`client_as(user)` is a Django test client signed in as that user."""

    def signed_in(user, **options):
        client = Client(**options)
        client.force_login(user)
        return client

    return signed_in
