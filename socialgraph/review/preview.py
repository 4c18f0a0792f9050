"""What approving some members would change. It writes nothing."""

from collections import defaultdict

from bson import ObjectId

from socialgraph.models.decision import SAME
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, count_up_to
from socialgraph.reading import current_handle, objects_by_id
from socialgraph.review import grouping, names, objections
from socialgraph.review.candidates import ids_of
from socialgraph.review.standing import Standing

SIDES_NAMED = 4
LISTERS_COUNTED = 10_000


def of_approving(chosen: list[Doc], target: str | None, standing: Standing) -> Doc:
    """Raises `Refused` as the approval itself would.

    `sides` are the largest of the groups and objects to be joined, each with its `tokens`. `total` is their
    distinct tokens, and `shared` says that some token is on two sides. For a name, `listers` list it.
    """
    objections.check(SAME, chosen, target, standing)
    objects = objects_by_id(chosen)
    units: defaultdict[ObjectId, list[Doc]] = defaultdict(list)
    for id in ids_of(chosen):
        units[standing.unit(id)].append(objects[id])
    groups = {unit: standing.groups.get(unit) for unit in units}
    sides: list[Doc] = [
        {"first": members[0], "group": groups[unit], "tokens": (groups[unit] or members[0])["token_count"]}
        for unit, members in units.items()
    ]
    for side in sides:
        # The titles are alike, so they would not tell the sides apart.
        handle = current_handle(side["first"])
        side["name"] = f"@{handle}" if handle else side["first"]["platform_key"].removeprefix("https://")
    sides.sort(key=lambda side: -side["tokens"])
    everyone = [id for unit, group in groups.items() for id in (group["members"] if group else [unit])]
    total = grouping.count_tokens(everyone)["token_count"]
    return {
        "sides": sides[:SIDES_NAMED],
        "more": len(sides[SIDES_NAMED:]),
        "total": total,
        "counted": LISTERS_COUNTED,
        "shared": total < sum(side["tokens"] for side in sides),
        "listers": target and count_up_to(Token, names.listed_by(target), LISTERS_COUNTED),
    }
