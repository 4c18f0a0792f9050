"""What to call items and log entries. They hold only ids, so the words come from the objects."""

from bson import ObjectId

from socialgraph.models.candidate import Candidate
from socialgraph.models.decision import Decision, Mark
from socialgraph.mongo import Doc, rows
from socialgraph.reading import object_label, objects_by_id
from socialgraph.review import keys, names, wording
from socialgraph.review.standing import OPEN

NAMED = 3
_FIELDS = dict.fromkeys((*keys.TITLE_FIELDS, "platform", "platform_key", "handle", "handles"), True)


def described(items: list[Doc]) -> list[Doc]:
    """Candidates or decisions, each with its `title`, its first `members`, and how many `more` it has."""
    objects = objects_by_id((ref for item in items for ref in item["sample"][:NAMED]), _FIELDS)
    for item in items:
        members = [objects[ref["object_id"]] for ref in item["sample"][:NAMED]]
        name = item["target"] and names.name_row(item["target"])
        item |= {
            "title": f"@{name['name']}" if name else keys.title_of(members[0]) or object_label(members[0]),
            "members": members,
            "more": item["size"] - len(members),
            "label": wording.KIND[item["kind"]],
            "rule_words": wording.RULE[item["rule"]],
            "state_words": wording.STATE.get(item.get("state", "")),
            "evidence_words": [wording.EVIDENCE[each] for each in item.get("evidence", ())],
        }
    return items


def about_object(stored: Doc) -> Doc:
    """The open items that it is in, and the newest decision in force about it."""
    title = keys.title_row(stored)
    ids = [{"_id": title["candidate_id"]}] if title else []
    found = rows(Candidate).find({"$or": [*ids, {"sample.object_id": stored["_id"]}]}, {"sample": False})
    waiting = [each | {"label": wording.KIND[each["kind"]]} for each in found if each["state"] == OPEN]
    decisions: list[ObjectId] = rows(Mark).distinct(
        "decision_id", {"object_id": stored["_id"], "undone": False}
    )
    latest = rows(Decision).find_one({"_id": max(decisions)}) if decisions else None
    return {"waiting": waiting, "decision": latest, "earlier": len(decisions) - 1}
