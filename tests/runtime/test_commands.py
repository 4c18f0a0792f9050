import subprocess
import sys

import pytest

from socialgraph.runtime import programs
from socialgraph.runtime.mongod import VERSION
from socialgraph.runtime.ports import free_port, is_free
from tests.support.command_line import ROOT, CommandLine, wait_for

COUNT_USERS = (
    "shell",
    "-v0",
    "-c",
    "from django.contrib.auth.models import User; print(User.objects.count())",
)


def test_two_first_commands_at_once_both_work_and_leave_nothing_running(embedded_cli, server):
    both = [embedded_cli.start(*COUNT_USERS) for _ in range(2)]
    assert [process.communicate(timeout=180)[0] for process in both] == ["0\n", "0\n"]
    assert server.process() is None


def test_the_server_of_a_killed_command_is_adopted_and_stopped_by_the_next(embedded_cli, server):
    killed = embedded_cli.start("shell", "-v0", "-c", "import os; os.kill(os.getpid(), 9)")
    assert killed.wait(120) == -9
    assert server.process()
    assert embedded_cli(*COUNT_USERS).stdout == "0\n"
    assert server.process() is None


def test_only_the_owner_can_read_what_a_command_stores(tmp_path):
    assert CommandLine(SOCIALGRAPH_HOME=tmp_path, MONGODB_URI=None)("showmigrations").returncode == 0
    assert (tmp_path / "mongodb" / "password").exists()
    assert [path for path in tmp_path.rglob("*") if path.stat().st_mode & 0o077] == []


def test_help_lists_our_commands_and_starts_no_database(tmp_path):
    shown = CommandLine(SOCIALGRAPH_HOME=tmp_path, MONGODB_URI=None)("--help").stdout
    assert {"serve", "classify", "demo"} <= set(shown.split())
    assert not (tmp_path / "mongodb" / "data").exists()


def test_classify_imports_neither_django_nor_a_database_driver():
    code = (
        "import sys; from socialgraph.cli import main; main(['classify']);"
        "print({'django', 'pymongo'} & {*sys.modules})"
    )
    done = subprocess.run([sys.executable, "-c", code], input="", cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n"


def test_a_server_without_transactions_is_refused(tmp_path):
    port = free_port()
    mongod = programs.installed("mongodb", VERSION) / "mongod"
    options = ["--dbpath", tmp_path, "--port", str(port), "--bind_ip", "127.0.0.1", "--nounixsocket"]
    with subprocess.Popen([mongod, *options], stdout=subprocess.DEVNULL) as standalone:
        try:
            wait_for(lambda: (tmp_path / "storage.bson").exists() and not is_free(port))
            done = CommandLine(MONGODB_URI=f"mongodb://127.0.0.1:{port}")(*COUNT_USERS)
        finally:
            standalone.kill()
    assert done.returncode == 1
    assert "cannot do transactions" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_malformed_mongodb_uri_is_refused_without_showing_its_password():
    done = CommandLine(MONGODB_URI="mongodb://me:hunter2@127.0.0.1:port")(*COUNT_USERS)
    assert done.returncode == 1
    assert "MONGODB_URI" in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("SOCIALGRAPH_TIME_ZONE", "Mars/Olympus", "Mars/Olympus"),
        ("SOCIALGRAPH_PACING", "off", "SOCIALGRAPH_UPSTREAM"),
        ("SOCIALGRAPH_HOME", __file__, "SOCIALGRAPH_HOME"),
    ],
)
def test_a_wrong_setting_is_explained(cli, name, value, named):
    done = cli(*COUNT_USERS, env={name: value})
    assert done.returncode == 1
    assert named in done.stderr
    assert "Traceback" not in done.stderr


def test_the_demo_has_its_own_database_the_simulator_and_none_of_the_users_keys(cli, db):
    code = (
        "from django.db import connection; from generators.transport.config import Config;"
        "c = Config.from_environment();"
        "print(connection.database.name, c.upstream, c.paid, c.keys['GITHUB_TOKEN'])"
    )
    done = cli("demo", "shell", "-v0", "-c", code, env={"SOCIALGRAPH_GITHUB_TOKEN": "mine"})
    name, upstream, paid, key = done.stdout.split()
    assert (name, paid, key) == (f"{db.name}_demo", "True", "demo-github_token")
    assert is_free(int(upstream.removeprefix("http://127.0.0.1:")))
