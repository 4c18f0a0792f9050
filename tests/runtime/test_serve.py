import re
import shutil
import signal
import socket

import httpx
import psutil
import pytest

from socialgraph.runtime import first_admin
from socialgraph.runtime.ports import free_port, is_free
from tests.support.command_line import wait_for


class App:
    def __init__(self, cli, *args):
        self.port = free_port()
        self.process = cli.start(*args, env={"SOCIALGRAPH_PORT": self.port, "SOCIALGRAPH_WEB_WORKERS": 1})
        self.said = ""
        for line in self.process.stderr:
            self.said += line
            if "Ctrl-C" in line:
                return
        pytest.fail(self.said)

    def client(self):
        return httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False, timeout=60)

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def collector(self):
        return next((each for each in self.family() if arguments(each)[-1:] == ["news"]), None)


def arguments(process):
    """Empty once the process has ended."""
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_the_printed_password_signs_in_and_ctrl_c_stops_everything(embedded_cli, server):
    shutil.rmtree(server.data, ignore_errors=True)
    app = App(embedded_cli)
    with app.client() as client:
        form = {"username": "admin", "password": re.search(r"Password: (\S+)", app.said)[1]}
        form["csrfmiddlewaretoken"] = client.get("/sign-in/").cookies["csrftoken"]
        client.post("/sign-in/", data=form)
        assert client.get("/users/").status_code == 200
        assert client.get("/static/lib/tabler.min.css").headers["Content-Encoding"] == "gzip"
    family = app.family()
    app.process.send_signal(signal.SIGINT)
    assert app.process.wait(60) == 0
    assert not any(map(arguments, family))
    assert "Exception ignored" not in app.process.stderr.read()
    assert server.process() is None


def test_a_dead_collector_is_started_again(cli):
    app = App(cli)
    killed = wait_for(app.collector)
    killed.kill()
    assert wait_for(lambda: app.collector() not in (None, killed))


def test_a_killed_app_leaves_no_child_and_frees_its_port(cli):
    app = App(cli)
    family = app.family()
    app.process.kill()
    assert wait_for(lambda: not any(map(arguments, family)) and is_free(app.port))


def test_a_taken_web_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli(env={"SOCIALGRAPH_PORT": taken.getsockname()[1]})
    assert done.returncode == 1
    assert "SOCIALGRAPH_PORT" in done.stderr


def test_the_first_admin_is_made_only_once(db):
    assert first_admin.create_if_missing()[0] == "admin"
    assert first_admin.create_if_missing() is None


def test_the_app_outlives_a_short_command_and_a_killed_database(embedded_cli, server):
    app = App(embedded_cli, "serve", "--no-collector")
    database = server.process()
    assert embedded_cli("showmigrations").returncode == 0
    assert server.process() == database
    database.kill()
    wait_for(lambda: server.process() not in (None, database))
    with app.client() as client:
        client.cookies["sessionid"] = "x" * 32  # Looking it up needs the database.
        assert client.get("/users/").status_code == 302
