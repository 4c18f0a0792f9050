"""Compares all that the review area derives with what it is derived from."""

from collections.abc import Iterator

from socialgraph.changes import instead_of_follower
from socialgraph.mongo import Doc, in_batches
from socialgraph.review import candidates, grouping, groups, names, rebuilding, titles

_COMPARED = ("kind", "rule", "platform", "target", "size", "sample", "state")


def problems() -> Iterator[str]:
    """Meaningful once the follower has caught up."""
    for problem in (*_titles(), *_candidates(), *_approvals()):
        yield f"{problem}; `rebuild_candidates` mends this"


def _titles() -> Iterator[str]:
    for objects in rebuilding.all_objects():
        _, missing, wrong = titles.compare(objects)
        for object_id in {row["_id"] for row in missing + wrong}:
            yield f"the title key of object {object_id} is missing or out of date"
    for row in rebuilding.stray_titles():
        yield f"a title key is kept for object {row['_id']}, which is not stored"


def _candidates() -> Iterator[str]:
    ids = {*titles.shared(), *rebuilding.stored_ids()}
    for targets in in_batches(names.all_keyless(), rebuilding.BATCH):
        right, missing = names.compare(targets)
        yield from (f"the name {row['target']!r} gave no object and is not noted" for row in missing)
        ids.update(names.holders(right))
    for batch in in_batches(sorted(ids), candidates.BATCH):
        kept, derived = candidates.stored(batch), candidates.derive(batch, {})
        for id in batch:
            if wrong := [n for n in _COMPARED if kept.get(id, {}).get(n) != derived.get(id, {}).get(n)]:
                yield f"candidate {id} is wrong in {', '.join(wrong)}"


def _approvals() -> Iterator[str]:
    for ids in in_batches(rebuilding.approved(), candidates.BATCH):
        kept = groups.groups_of(ids)
        derived = {member: group for group in grouping.derive_groups(ids) for member in group["members"]}
        yield from (f"the group of object {id} is wrong" for id in ids if kept.get(id) != derived.get(id))
        matches: list[list[Doc]] = [groups.matches_of_objects(ids), grouping.derive_matches(ids)]
        for match in (*matches[0], *matches[1]):
            if not all(match in side for side in matches):
                yield f"the match of object {match['object_id']} is wrong"


def rebuild() -> None:
    with instead_of_follower("review"):
        rebuilding.rebuild()
