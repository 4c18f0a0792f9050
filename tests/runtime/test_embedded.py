import os
import threading
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from pymongo import MongoClient
from pymongo.errors import OperationFailure

from socialgraph.runtime.embedded import running
from tests.support.command_line import wait_for


def write(uri, note):
    with MongoClient(uri) as client, client.start_session() as session, session.start_transaction():
        client.notes.notes.insert_one({"_id": note}, session=session)


def holds(uri, note):
    with MongoClient(uri) as client:
        return client.notes.notes.find_one({"_id": note}) is not None


def test_it_listens_on_loopback_and_wants_a_password(server):
    with running(server), MongoClient("127.0.0.1", server.port, directConnection=True) as stranger:
        assert {each.laddr.ip for each in server.process().net_connections("tcp")} == {"127.0.0.1"}
        with pytest.raises(OperationFailure, match="requires authentication"):
            stranger.notes.notes.find_one()


def test_it_stops_only_when_its_last_user_leaves(server):
    first = running(server)
    first.__enter__()
    with running(server) as uri:
        first.__exit__(None, None, None)
        write(uri, "still up")
    assert server.process() is None


def test_a_killed_server_comes_back_on_its_port_with_its_data(server):
    with running(server) as uri:
        write(uri, "before the kill")
        killed = server.process()
        killed.kill()
        wait_for(lambda: server.process() not in (None, killed))
        with running(server) as again:
            assert again == uri
            assert holds(uri, "before the kill")


def test_our_cluster_times_need_no_key_that_a_restarted_server_has_yet_to_load(server):
    with running(server) as uri, MongoClient(uri) as client:
        assert client.admin.command("ping")["$clusterTime"]["signature"]["keyId"] == 0


def test_stale_locks_that_name_another_live_process_are_ignored(server):
    server.data.mkdir(exist_ok=True)
    for stale in (server.folder / "pid", server.data / "mongod.lock"):
        stale.write_text(str(os.getpid()))
    with running(server) as uri:
        write(uri, "after a stale lock")
        assert server.process().pid != os.getpid()


def test_it_moves_when_its_port_was_taken_while_it_was_down(server):
    with running(server) as uri:
        write(uri, "before the move")
    with ThreadingTCPServer(("127.0.0.1", server.port), BaseRequestHandler, bind_and_activate=False) as other:
        other.allow_reuse_address = True
        other.server_bind()
        other.server_activate()
        threading.Thread(target=other.serve_forever, daemon=True).start()
        with running(server) as moved:
            assert moved != uri
            write(moved, "after the move")
            assert holds(moved, "before the move")
        other.shutdown()
