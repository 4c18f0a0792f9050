import pytest

from socialgraph.runtime import data_format


def test_the_first_command_marks_the_data_with_its_format(cli, db):
    assert cli("export", "tokens").returncode == 0
    assert db.data_format.find_one()["version"] == data_format.VERSION


@pytest.mark.parametrize("command", ["collect", "migrate"])
def test_newer_data_is_refused_before_any_migration(cli, db, command):
    newer = db.client[f"{db.name}_newer"]
    newer.data_format.insert_one(data_format.MARK | {"version": data_format.VERSION + 1})
    done = cli(command, env={"SOCIALGRAPH_DATABASE": newer.name})
    tables = newer.list_collection_names()
    db.client.drop_database(newer)
    assert (done.returncode, tables) == (1, ["data_format"])
    assert "Upgrade socialgraph" in done.stderr
