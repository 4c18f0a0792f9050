"""Work that follows from a write: signals, candidates, alerts. It is noted with the write, and done after.

A follower is a module `socialgraph.<area>.follower` with `follow(changes: list[Doc]) -> None`. It gets every
`Change` at least once, in one process at a time, so reading one twice must change nothing.
"""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

from pymongo.client_session import ClientSession

from socialgraph.locks import holding
from socialgraph.models.change import Change
from socialgraph.mongo import Doc, now, rows

READ_AT_ONCE = 16


@cache
def areas_with(module: str) -> list[str]:
    return sorted(file.parent.name for file in Path(__file__).parent.glob(f"*/{module}.py"))


def note(session: ClientSession, **parts: list[Doc]) -> None:
    """`parts` are the lists of `Change`."""
    filled = {name: part for name, part in parts.items() if part}
    if filled and (followers := areas_with("follower")):
        rows(Change).insert_one({"at": now(), "unread": followers, **filled}, session=session)


def entries(changes: list[Doc], part: str) -> list[Doc]:
    return [entry for change in changes for entry in change.get(part, ())]


def more_to_come(area: str, changes: list[Doc]) -> bool:
    """Whether these are part of a backlog, so that the follower will be called again at once."""
    if len(changes) != READ_AT_ONCE:
        return False
    others = {"unread": area, "_id": {"$nin": [change["_id"] for change in changes]}}
    return bool(rows(Change).find_one(others, {"_id": 1}))


def holding_follower(area: str) -> AbstractContextManager[bool]:
    return holding(f"follower/{area}")


def catch_up(*areas: str) -> bool:
    """Let these followers read what they have not. False if another process is doing so for one of them."""
    behind = [area for area in areas if rows(Change).find_one({"unread": area}, {"_id": 1})]
    with ExitStack() as locks:
        held = [area for area in behind if locks.enter_context(holding_follower(area))]
        unread = {"unread": {"$in": held}}
        while held and (changes := list(rows(Change).find(unread).sort("_id").limit(READ_AT_ONCE))):
            for area in held:
                if its := [change for change in changes if area in change["unread"]]:
                    import_module(f"socialgraph.{area}.follower").follow(its)
            read = {"_id": {"$in": [change["_id"] for change in changes]}}
            rows(Change).update_many(read, {"$pull": unread})
            rows(Change).delete_many({**read, "unread": []})
    return held == behind


@contextmanager
def instead_of_follower(area: str) -> Iterator[None]:
    """Waits until the area's follower is idle, and keeps it so."""
    while True:
        with holding_follower(area) as held:
            if held:
                yield
                return
        time.sleep(0.2)


def catch_up_all() -> bool:
    """Whether every follower is now up to date."""
    return catch_up(*areas_with("follower"))
