"""Brings a listening mongod to a writable one-node replica set, from whatever step a kill left it at."""

import time
from typing import Any

from pymongo import MongoClient
from pymongo.errors import OperationFailure, PyMongoError

from socialgraph.runtime.errors import StartError
from socialgraph.runtime.ports import LOOPBACK

NAME = USER = "socialgraph"
CLOCK_ROLE = "clock"
UNAUTHORIZED = 13
AUTHENTICATION_FAILED = 18
NOT_YET_INITIALIZED = 94
NOT_A_MEMBER = 93
WAIT_SECONDS = 120

Client = MongoClient[dict[str, Any]]


def make_primary(port: int, password: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            _set_up(port, password, deadline)
            return
        except PyMongoError as error:
            refused = isinstance(error, OperationFailure) and error.code == UNAUTHORIZED
            if refused or time.monotonic() > deadline:
                raise StartError(f"The embedded MongoDB could not be set up: {error}") from error
            time.sleep(0.1)


def _set_up(port: int, password: str, deadline: float) -> None:
    try:
        with _client(port, username=USER, password=password) as client:
            _elect(client, port, deadline)
            _trust_with_the_clock(client)
    except OperationFailure as error:
        if error.code != AUTHENTICATION_FAILED:
            raise
        # Until its first user exists, MongoDB lets a loopback client do just these steps.
        with _client(port) as client:
            _elect(client, port, deadline)
            client.admin.command("createUser", USER, pwd=password, roles=["root"])
        _set_up(port, password, deadline)


def _trust_with_the_clock(client: Client) -> None:
    """A restarted server refuses signed cluster times until it has loaded its keys. Ours then go unsigned."""
    held = client.admin.command("connectionStatus")["authInfo"]["authenticatedUserRoles"]
    if CLOCK_ROLE not in {each["role"] for each in held}:
        if not client.admin.command("rolesInfo", CLOCK_ROLE)["roles"]:
            privilege = {"resource": {"cluster": True}, "actions": ["advanceClusterTime"]}
            client.admin.command("createRole", CLOCK_ROLE, privileges=[privilege], roles=[])
        client.admin.command("grantRolesToUser", USER, roles=[CLOCK_ROLE])


def _elect(client: Client, port: int, deadline: float) -> None:
    config = {"_id": NAME, "version": 1, "members": [{"_id": 0, "host": f"{LOOPBACK}:{port}"}]}
    while not client.admin.command("hello")["isWritablePrimary"]:
        if time.monotonic() > deadline:
            raise StartError("The embedded MongoDB started but did not become writable.")
        try:
            client.admin.command("replSetGetStatus")
        except OperationFailure as error:
            if error.code == NOT_YET_INITIALIZED:
                client.admin.command("replSetInitiate", config)
            elif error.code == NOT_A_MEMBER:  # The port has changed.
                client.admin.command("replSetReconfig", config, force=True)
            else:
                raise
        time.sleep(0.02)


def _client(port: int, **login: Any) -> Client:
    return MongoClient(LOOPBACK, port, directConnection=True, serverSelectionTimeoutMS=2000, **login)
