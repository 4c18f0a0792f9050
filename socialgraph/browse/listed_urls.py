"""A token's listed URLs, each with the objects it gave."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from bson import ObjectId

from socialgraph.collection.settling import finds_in
from socialgraph.collection.ties import GRACE
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import Doc, now, rows
from socialgraph.reading import objects_by_id

_READING_ORDER = {"content": 0, "venue": 1, "account": 2}


@dataclass(frozen=True)
class Listed:
    """Each link has its object as `stored`, and is the first by which this URL gave that object."""

    url: Doc
    listed: list[Doc]
    quoted: list[Doc]
    # What it gave once, and its newest set of links lacks.
    earlier: list[Doc]
    # Newest first; an entry has the object it then led to as `root`.
    history: list[Doc]
    # The latest change of object: {at, before, after}.
    moved: Doc | None
    # How long after launch it first gave its present object, when that is long.
    observed_late: timedelta | None

    @property
    def waiting(self) -> bool:
        return is_waiting(self.url)


def is_waiting(url: Doc) -> bool:
    """A result is on its way: the first, a recollection's or a retry's."""
    due = url.get("next_attempt_at")
    return url["status"] == "pending" or bool(due and due <= now())


def listed_urls(token: Doc) -> list[Listed]:
    links = sorted(rows(TokenLink).find({"token_id": token["_id"]}), key=lambda link: link["observed_at"])
    objects = objects_by_id(links)
    by_url: defaultdict[str, list[Doc]] = defaultdict(list)
    for link in links:
        by_url[link["entry_url"]].append(link | {"stored": objects[link["object_id"]]})
    return [_listed(token, url, by_url[url["url"]], objects) for url in token["social_urls"]]


def _listed(token: Doc, url: Doc, links: list[Doc], objects: dict[ObjectId, Doc]) -> Listed:
    first = {link["object_id"]: link for link in reversed(links)}
    depths = {
        link["object_id"]: link["link_depth"]
        for link in links
        if link["observation_id"] == url.get("observation_id")
    }
    shown = sorted(first.values(), key=lambda link: (_READING_ORDER[link["object"]], link["_id"]))
    history = [entry | {"root": objects.get(entry["root_id"])} for entry in url.get("history") or ()]
    root, launched_at = first.get(url.get("root_id")), token["launched_at"]
    delay = root["observed_at"] - launched_at if root and launched_at else None
    return Listed(
        url,
        listed=[link for link in shown if depths.get(link["object_id"]) == 0],
        quoted=[link for link in shown if depths.get(link["object_id"]) == 1],
        earlier=[link for link in shown if link["object_id"] not in depths],
        history=history[::-1],
        moved=_last_move(history),
        observed_late=delay if delay and delay > GRACE else None,
    )


def _last_move(history: list[Doc]) -> Doc | None:
    found = [entry for entry in finds_in(history) if entry["root"]]
    moves = [
        {"at": after["at"], "before": before["root"], "after": after["root"]}
        for before, after in pairwise(found)
        if before["root_id"] != after["root_id"]
    ]
    return moves[-1] if moves else None
