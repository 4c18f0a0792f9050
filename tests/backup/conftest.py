import pytest

from socialgraph.backup.taking import back_up
from tests.support.graphs import add_token


@pytest.fixture
def elsewhere(db):
    """Another database on the same server, which no command has used."""
    yield (other := db.client[f"{db.name}_elsewhere"])
    db.client.drop_database(other)


@pytest.fixture
def backup(db, mongodb_uri, tmp_path):
    """A backup of one token."""
    add_token("Backed up", ["https://x.com/acme"])
    back_up(db, mongodb_uri, file := tmp_path / "backup.zip")
    return file
