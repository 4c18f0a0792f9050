import subprocess
import zipfile
from urllib.parse import urlsplit

import pytest
from bson import Timestamp

from socialgraph.backup import taking, tools
from socialgraph.backup.errors import BackupError


def test_only_the_owner_can_read_a_backup_and_nothing_is_left_beside_it(backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_holds_no_other_database(db, elsewhere, mongodb_uri, tmp_path, monkeypatch):
    run = tools.run

    def write_then_run(*args):
        elsewhere.private.insert_one({"of": "another application"})
        run(*args)

    monkeypatch.setattr(tools, "run", write_then_run)
    taking.back_up(db, mongodb_uri, file := tmp_path / "backup.zip")
    with zipfile.ZipFile(file) as archive:
        assert not [name for name in archive.namelist() if b"another application" in archive.read(name)]


def test_an_existing_file_is_kept(cli, tmp_path):
    (file := tmp_path / "backup.zip").write_text("earlier")
    assert "--overwrite" in cli("backup", file).stderr
    assert file.read_text() == "earlier"


def test_a_missing_folder_is_said_plainly(cli, tmp_path):
    assert "No such file or directory" in cli("backup", tmp_path / "no" / "backup.zip").stderr


@pytest.mark.parametrize(
    ("change", "reason"), [({"ts": Timestamp(1, 1)}, "oplog holds"), ({"t": -5}, "changed its primary")]
)
def test_a_backup_that_may_have_missed_writes_leaves_the_earlier_file(
    db, mongodb_uri, tmp_path, monkeypatch, change, reason
):
    (file := tmp_path / "backup.zip").write_text("earlier")
    last = taking._last_write(db)
    last["majorityOpTime"] = last["majorityOpTime"] | change
    monkeypatch.setattr(taking, "_last_write", lambda database: last)
    with pytest.raises(BackupError, match=reason):
        taking.back_up(db, mongodb_uri, file)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_the_password_is_on_no_command_line_and_in_no_message(mongodb_uri, tmp_path, monkeypatch):
    commands, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda args, **more: commands.append(args) or run(args, **more))
    address = urlsplit(mongodb_uri).netloc.rpartition("@")[2]
    with pytest.raises(BackupError, match="mongodump failed") as failure:
        tools.run("mongodump", f"mongodb://me:hunter2@{address}/?directConnection=true", f"--out={tmp_path}")
    assert commands
    assert "hunter2" not in f"{commands} {failure.value}"


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("mongodb://a,b:2", "mongodb://a,b:2/"),
        ("mongodb://a/app?tls=true", "mongodb://a/?tls=true"),
        ("mongodb://me:pw@a/app?tls=true", "mongodb://me:pw@a/?tls=true&authSource=app"),
        ("mongodb://me:pw@a/app?authSource=admin", "mongodb://me:pw@a/?authSource=admin"),
    ],
)
def test_the_tools_sign_in_where_the_app_does(given, used):
    assert tools.without_database(given) == used
