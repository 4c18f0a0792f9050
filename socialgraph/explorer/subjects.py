"""A subject is what counts as one: an object, or a group of them that a reviewer approved."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter

from bson import ObjectId

from socialgraph.explorer.queries import ONE_REPLY
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.review.groups import groups_of

DEPTHS = [0, 1]
ORDER = [("started_at", 1), ("token_id", 1)]
# What the index `tie_order` holds, so that reading them opens no document.
INDEXED = {"_id": False} | dict.fromkeys(
    ("object_id", "link_depth", "started_at", "token_id", "late", "handle"), True
)


@dataclass(frozen=True, slots=True)
class Subject:
    # The object's id. A group's changes with its members, so an old summary is never taken for its own.
    key: ObjectId
    object: str
    platform: str
    members: tuple[ObjectId, ...]
    token_count: int
    listed_count: int

    @property
    def grouped(self) -> bool:
        return len(self.members) > 1

    @property
    def quoted_count(self) -> int:
        return self.token_count - self.listed_count


def group_key(members: Iterable[ObjectId]) -> ObjectId:
    return ObjectId(blake2b(b"".join(member.binary for member in sorted(members)), digest_size=12).digest())


def alone(stored: Doc) -> Subject:
    return _subject(stored["_id"], [stored["_id"]], stored)


def together(group: Doc) -> Subject:
    return _subject(group_key(group["members"]), group["members"], group)


def subjects_of(objects: Mapping[ObjectId, Doc], raw: bool = False) -> dict[ObjectId, Subject]:
    """By object id. The raw view leaves reviewers' decisions out."""
    groups = {} if raw else groups_of(objects)
    return {id: together(groups[id]) if id in groups else alone(doc) for id, doc in objects.items()}


def subject_of(stored: Doc, raw: bool = False) -> Subject:
    return subjects_of({stored["_id"]: stored}, raw)[stored["_id"]]


def members_of(subjects: Iterable[Subject]) -> list[ObjectId]:
    return [member for subject in subjects for member in subject.members]


def tied_to(subjects: Iterable[Subject], depths: list[int] = DEPTHS) -> Doc:
    """Naming the depths lets the index give the ties in `ORDER`."""
    return {"object_id": {"$in": members_of(subjects)}, "link_depth": {"$in": depths}}


def strength(tie: Doc) -> tuple[int, bool, ObjectId]:
    """The least is the tie that stands for a token which links several members."""
    return tie["link_depth"], tie["late"] is not None, tie["object_id"]


def in_order(ties: Iterable[Doc]) -> list[Doc]:
    """One tie for each token, oldest token first."""
    position = itemgetter("started_at", "token_id")
    return [min(same, key=strength) for _, same in groupby(sorted(ties, key=position), position)]


def read_ties(subjects: Iterable[Subject], query: Doc | None = None) -> dict[ObjectId, list[Doc]]:
    """By key, `in_order`: every tie of these subjects, or those that `query` finds."""
    wanted = list(subjects)
    ties = by_object(
        rows(Tie).find(query or tied_to(wanted), INDEXED, batch_size=ONE_REPLY) if wanted else ()
    )
    return {s.key: in_order(tie for member in s.members for tie in ties[member]) for s in wanted}


def by_object(ties: Iterable[Doc]) -> defaultdict[ObjectId, list[Doc]]:
    found: defaultdict[ObjectId, list[Doc]] = defaultdict(list)
    for tie in ties:
        found[tie["object_id"]].append(tie)
    return found


def ties_between(token_ids: list[ObjectId], subjects: Iterable[Subject]) -> list[Doc]:
    query = {"token_id": {"$in": token_ids}, "object_id": {"$in": members_of(subjects)}}
    return list(rows(Tie).find(query, hint="tie_identity", batch_size=ONE_REPLY)) if token_ids else []


def _subject(key: ObjectId, members: list[ObjectId], doc: Doc) -> Subject:
    counts = doc["token_count"], doc["listed_count"]
    return Subject(key, doc["object"], doc["platform"], tuple(members), *counts)
