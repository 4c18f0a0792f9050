"""Summarises the groups that reviewers have approved, and forgets those they have undone."""

from socialgraph.changes import holding_follower
from socialgraph.explorer import periods, summaries
from socialgraph.explorer.subjects import Subject, together
from socialgraph.models.review import Group
from socialgraph.models.summaries import Share
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.schedule import Chore

GROUPS_AT_ONCE = 200


def unsettled() -> tuple[list[Subject], list[Doc]]:
    """The groups that have no summary, and the summaries that have no group."""
    groups = {subject.key: subject for subject in map(together, rows(Group).find())}
    query = {"members": {"$exists": True}, "period": periods.ALL}
    done = {r["subject"]: r for r in rows(Share).find(query, ["subject", "members"], hint="share_member")}
    return [groups[key] for key in groups.keys() - done], [done[key] for key in done.keys() - groups]


def follow_groups() -> None:
    if not any(unsettled()):
        return
    with holding_follower("explorer") as held:
        if held:
            new, undone = unsettled()
            # Groups share no member, so one that shares a member with an undone group is among the new.
            summaries.forget_groups([member for row in undone for member in row["members"]], but=[])
            for subjects in in_batches(new, GROUPS_AT_ONCE):
                summaries.update(subjects)


CHORES = [Chore("explorer.groups", follow_groups, seconds=5, alone=False)]
