"""Goes through every object and group, and compares what is derived for it with its ties."""

from collections.abc import Iterator

from socialgraph.explorer import chores, leads, summaries
from socialgraph.explorer.holders import Holders
from socialgraph.explorer.reconciling import Difference, difference
from socialgraph.explorer.subjects import alone, together
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.review import Group
from socialgraph.models.summaries import Checkpoint, Lead, Share
from socialgraph.mongo import in_batches, rows

OBJECTS_AT_ONCE = 1000
# Those of an object's fields that bear on the signals of the tokens that list it.
TELLING = {"unavailable", "handles", "bio", "description", "outbound_urls", "created_at", "creator_id"}
OBJECT_FIELDS = dict.fromkeys([*TELLING, "platform", "token_count", "listed_count"], True)


def differences(*, new_groups: bool = True) -> Iterator[Difference]:
    """Without `new_groups`, the decisions that the chore has yet to reach are passed over."""
    for kind, model in MODEL_OF.items():
        for batch in in_batches(rows(model).find({}, OBJECT_FIELDS).sort("_id"), OBJECTS_AT_ONCE):
            objects = {doc["_id"]: doc | {"object": kind} for doc in batch}
            yield from summaries.differences([alone(doc) for doc in objects.values()])
            right = leads.derive(objects, Holders(objects.values()))
            yield difference(Lead, leads.stored(objects).values(), right.values())
    new, undone = chores.unsettled()
    waiting = set() if new_groups else {subject.key for subject in new}
    groups = (group for group in map(together, rows(Group).find()) if group.key not in waiting)
    for subjects in in_batches(groups, chores.GROUPS_AT_ONCE):
        yield from summaries.differences(subjects)
    if new_groups:
        for derived in (Share, Checkpoint):
            query = {"subject": {"$in": [row["subject"] for row in undone]}}
            yield difference(derived, rows(derived).find(query), ())
