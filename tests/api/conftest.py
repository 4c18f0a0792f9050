import pytest

from tests.support.api import Caller, small_world


@pytest.fixture
def api(staff):
    return Caller(staff)


@pytest.fixture
def world(db, reviewer):
    return small_world(db, reviewer)
