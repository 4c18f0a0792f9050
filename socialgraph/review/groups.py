"""What reviewers have approved, for every page that applies it."""

from collections.abc import Iterable

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.review import Group, Match
from socialgraph.mongo import Doc, rows


def groups_of(object_ids: Iterable[ObjectId], session: ClientSession | None = None) -> dict[ObjectId, Doc]:
    """The group of each id that was approved as one with others."""
    wanted = set(object_ids)
    found = rows(Group).find({"members": {"$in": list(wanted)}}, session=session) if wanted else ()
    return {member: group for group in found for member in group["members"] if member in wanted}


def matches_of_objects(object_ids: Iterable[ObjectId]) -> list[Doc]:
    wanted = list(set(object_ids))
    return list(rows(Match).find({"object_id": {"$in": wanted}})) if wanted else []


def matches_of_targets(targets: Iterable[str | None]) -> list[Doc]:
    """`targets` are values of `social_urls.target`."""
    wanted = list(set(filter(None, targets)))
    return list(rows(Match).find({"targets": {"$in": wanted}})) if wanted else []
