"""A replica set of three members, in place of a scratch installation's own database."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from pymongo.errors import OperationFailure

from benchmarks.rig.cluster import listens, running, wait_until
from benchmarks.rig.installation import Installation
from socialgraph.runtime import mongod, programs
from socialgraph.runtime.ports import LOOPBACK, free_port
from socialgraph.runtime.replica_set import Client

NAME = "three"


@contextmanager
def on_three_members(scratch: Installation) -> Iterator[None]:
    with ExitStack() as stack:
        hosts = [stack.enter_context(_member(scratch, number)) for number in range(3)]
        members = [{"_id": number, "host": host} for number, host in enumerate(hosts)]
        with Client(hosts[0], directConnection=True) as first:
            first.admin.command("replSetInitiate", {"_id": NAME, "members": members})
            wait_until(lambda: _step_up(first))
        uri = f"mongodb://{','.join(hosts)}/?replicaSet={NAME}"
        stack.callback(setattr, scratch, "client", scratch.client)
        stack.callback(scratch.environment.update, MONGODB_URI=scratch.server.uri)
        scratch.environment["MONGODB_URI"] = uri
        scratch.client = stack.enter_context(Client(uri, tz_aware=True))
        yield


def step_down(client: Client) -> None:
    """Returns once another member is the primary."""

    def primary() -> str:
        return str(client.admin.command("hello").get("primary"))

    before = primary()
    client.admin.command("replSetStepDown", 120, secondaryCatchUpPeriodSecs=60)
    wait_until(lambda: primary() not in (before, "None"))


@contextmanager
def _member(scratch: Installation, number: int) -> Iterator[str]:
    port, folder = free_port(), scratch.folder / f"member-{number}"
    folder.mkdir()
    program = programs.installed("mongodb", mongod.VERSION) / "mongod"
    command: list[object] = [program, "--replSet", NAME, "--nounixsocket"]
    command += ["--dbpath", folder, "--bind_ip", LOOPBACK, "--port", port]
    command += ["--oplogSize", 64, "--wiredTigerCacheSizeGB", 0.25]
    with running(command, stdout=subprocess.DEVNULL):
        wait_until(lambda: listens(port))
        yield f"{LOOPBACK}:{port}"


def _step_up(member: Client) -> bool:
    """Left alone, the members would wait ten seconds before they vote."""
    with suppress(OperationFailure):
        member.admin.command("replSetStepUp")
    return bool(member.admin.command("hello")["isWritablePrimary"])
