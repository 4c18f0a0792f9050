import json
import random
import zipfile

import pytest
from bson import ObjectId
from django.core.management import CommandError, call_command

from socialgraph.backup import archive, tools
from socialgraph.backup.errors import BackupError
from socialgraph.collection import heartbeat
from socialgraph.runtime import data_format
from socialgraph.runtime.errors import StartError
from tests.support.graphs import add_token


def names(db):
    return sorted(db.tokens.distinct("name"))


def rewrite(file, ending, change):
    with zipfile.ZipFile(file) as old:
        members = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(file, "w") as new:
        for name, content in members.items():
            new.writestr(name, change(content) if name.endswith(ending) else content)


def test_data_is_not_overwritten_unasked(backup, db):
    add_token("Later")
    with pytest.raises(CommandError, match="--overwrite"):
        call_command("restore", backup)
    assert names(db) == ["Backed up", "Later"]


def test_overwriting_leaves_only_what_the_backup_holds(backup, db):
    add_token("Later")
    db.of_a_later_release.insert_one({})
    call_command("restore", backup, overwrite=True)
    assert names(db) == ["Backed up"]
    assert "of_a_later_release" not in db.list_collection_names()


def test_checking_changes_nothing(backup, db, capsys):
    add_token("Later")
    call_command("restore", backup, check=True)
    assert "can be restored: 1 token" in capsys.readouterr().out
    assert names(db) == ["Backed up", "Later"]


def test_a_running_collector_stops_a_restore(backup):
    heartbeat.beat(ObjectId())
    with pytest.raises(CommandError, match="Stop socialgraph first"):
        call_command("restore", backup, overwrite=True)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(b""), "not a socialgraph backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:-100]), "damaged"),
        (lambda file: rewrite(file, archive.MANIFEST, lambda _: b"[]"), "manifest"),
        (lambda file: rewrite(file, "/tokens.bson", lambda rows: rows[:-9]), "mongorestore failed"),
    ],
)
def test_a_bad_file_destroys_nothing(backup, db, spoil, reason):
    spoil(backup)
    with pytest.raises(CommandError, match=reason):
        call_command("restore", backup, overwrite=True)
    assert names(db) == ["Backed up"]


def test_a_changed_byte_is_noticed_or_changes_no_data(backup, tmp_path):
    def unpacked(name):
        manifest = archive.unpack(backup, tmp_path / name)
        return manifest, [(tmp_path / name / file).read_bytes() for file in manifest.files]

    whole, expected, refused = backup.read_bytes(), unpacked("whole"), 0
    for at in random.Random(1).sample(range(len(whole)), 60):
        backup.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            assert unpacked(str(at)) == expected
        except (BackupError, OSError):
            refused += 1
    assert refused > 20


def test_a_backup_in_a_newer_format_is_refused(backup, db):
    rewrite(backup, archive.MANIFEST, lambda _: json.dumps({"format": data_format.VERSION + 1}))
    with pytest.raises(StartError, match="Upgrade socialgraph"):
        call_command("restore", backup, overwrite=True)
    assert names(db) == ["Backed up"]


def test_half_a_restore_is_never_used_and_can_be_done_again(backup, db, monkeypatch):
    run = tools.run

    def stop_at_the_real_one(tool, uri, *options):
        if tool == "mongorestore" and "--oplogReplay" not in options:
            raise KeyboardInterrupt
        run(tool, uri, *options)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(tools, "run", stop_at_the_real_one)
        call_command("restore", backup, overwrite=True)
    with pytest.raises(StartError, match="has not finished"):
        data_format.claim(db)
    call_command("restore", backup, overwrite=True)
    data_format.claim(db)
    assert names(db) == ["Backed up"]
