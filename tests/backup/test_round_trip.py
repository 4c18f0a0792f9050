import json
from contextlib import closing

from django.contrib.auth.hashers import check_password
from pymongo import MongoClient

from socialgraph.backup import taking, tools
from socialgraph.runtime import embedded
from socialgraph.runtime.mongod import Mongod
from tests.support import review
from tests.support.command_line import wait_for
from tests.support.graphs import add_token
from tests.support.users import PASSWORD


def everything(database):
    return {
        table: (list(database[table].find().sort("_id")), database[table].index_information())
        for table in set(database.list_collection_names()) - {"data_format", "collectors", "locks"}
    }


def test_another_home_gets_every_row_and_index_with_decisions_and_users(cli, db, reviewer, tmp_path):
    review.listed_account("1")
    review.listed_account("2")
    review.decide(reviewer, "same")
    file = tmp_path / "backup.zip"
    assert cli("backup", file).returncode == 0
    home = {"SOCIALGRAPH_HOME": tmp_path / "home", "MONGODB_URI": None, "SOCIALGRAPH_DATABASE": None}
    with embedded.running(Mongod(tmp_path / "home", 0.25)) as uri, closing(MongoClient(uri)) as client:
        done = cli("restore", file, env=home)
        assert done.stdout.startswith("Restored socialgraph: 2 tokens and 1 user"), done.stderr
        restored = client.socialgraph
        assert everything(restored) == everything(db)
        assert restored.review_decisions.find_one()["verdict"] == "same"
        assert check_password(PASSWORD, restored.auth_user.find_one()["password"])
    assert not list((tmp_path / "home").glob("restore-*"))


def test_writes_made_during_a_backup_count_once_whether_or_not_the_dump_saw_them(
    cli, db, mongodb_uri, elsewhere, tmp_path, monkeypatch
):
    earlier = {key: add_token("Earlier", ["https://x.com/acme"], address=f"0x{key * 40}") for key in "12"}
    run = tools.run

    def write(key):
        review.listed_account(key)
        db.tokens.update_one({"_id": earlier[key]}, {"$set": {"social_urls.0.cause": "changed"}})
        db.tokens.delete_one({"_id": earlier[key]})
        add_token("Its address again", address=f"0x{key * 40}")

    def write_around_the_dump(tool, uri, *options):
        if f"--db={db.name}" not in options:
            return run(tool, uri, *options)
        write("1")
        run(tool, uri, *options)
        return write("2")

    monkeypatch.setattr(tools, "run", write_around_the_dump)
    taking.back_up(db, mongodb_uri, file := tmp_path / "backup.zip")
    done = cli("restore", file, env={"SOCIALGRAPH_DATABASE": elsewhere.name})
    assert done.returncode == 0, done.stderr
    assert everything(elsewhere) == everything(db)


def test_a_backup_taken_during_collection_breaks_no_rule_and_can_be_finished(
    cli, db, mongodb_uri, upstream, elsewhere, tmp_path
):
    tokens = 400
    listed = (
        {
            "chain": "base",
            "address": f"0x{n:040x}",
            "name": f"T{n}",
            "urls": [f"https://site{n}.example.com/"],
        }
        for n in range(1, tokens + 1)
    )
    (source := tmp_path / "tokens.jsonl").write_text("\n".join(map(json.dumps, listed)))
    cli.variables |= upstream.environment(full=True)
    upstream.latency = 1
    assert cli("import_tokens", source).returncode == 0
    cli.start("work")
    wait_for(db.token_links.find_one)
    taking.back_up(db, mongodb_uri, file := tmp_path / "backup.zip")
    cli.stop_all()

    upstream.latency = 0
    cli.variables["SOCIALGRAPH_DATABASE"] = elsewhere.name
    assert cli("restore", file).returncode == 0
    assert elsewhere.token_links.find_one()
    assert cli("check_data").stdout == "The stored data breaks no rule.\n"
    assert cli("collect").returncode == 0
    assert elsewhere.tokens.count_documents({"social_urls.status": {"$ne": "pending"}}) == tokens
