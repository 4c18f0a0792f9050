"""Classifies every stored URL again after the URL rules have changed. It goes on from where it stopped."""

from datetime import datetime

from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from generators import router
from socialgraph import changes
from socialgraph.collection import queue
from socialgraph.collection.settling import NEW_URL_RULES
from socialgraph.intake.listing import BARE, ListedText, classified, identity
from socialgraph.models.token import Token
from socialgraph.models.work_item import BACKLOG
from socialgraph.mongo import Doc, in_transaction, now, rows
from socialgraph.upkeep import marks

MARK = ORIGIN = "url_rules"
TOKENS_AT_ONCE = 500
# Where there is no mark, URLs may be as old as the first rules.
_UNMARKED = {"version": "1", "done": True}
_OF_THE_TARGET = ("awaits", "next_attempt_at", "leads_to", "streak")


def reclassify() -> None:
    while (marks.read(MARK) or _UNMARKED) != {"version": router.RULES_VERSION, "done": True}:
        in_transaction(_next_batch)


def under_new_rules(urls: list[Doc], at: datetime) -> list[Doc]:
    """One token's listed URLs. Two that have become the same entry are joined."""
    entries: dict[tuple[str, str | None], Doc] = {}
    for url in (_again(url, at) for url in urls):
        twin = entries.get(identity(url))
        entries[identity(url)] = _joined(twin, url) if twin else url
    return list(entries.values())


def _again(url: Doc, at: datetime) -> Doc:
    new = classified(ListedText(*identity(url)), at)
    kept = {name: value for name, value in url.items() if name != "named_platform"}
    if new["target"] == url["target"] and bool(new["url"]) == bool(url["url"]):
        kept |= {
            name: new[name] for name in ("url", "platform", "source_type", "named_platform") if name in new
        }
        # Links carry the normal form, so a new one needs a new set of them.
        if new["url"] != url["url"] and url["status"] == "ok":
            kept |= {"awaits": new["target"], "next_attempt_at": at}
        return kept
    again = {name: value for name, value in kept.items() if name not in _OF_THE_TARGET}
    again |= new | {"attempts": url["attempts"]}
    if "awaits" in again and "root_id" in url:
        state = {"at": at, "status": "pending", "cause": NEW_URL_RULES, "root_id": None}
        again["history"] = [*url["history"], state]
    if "awaits" not in again:
        again.pop("job_id", None)
        if again["status"] != url["status"]:
            state = {"at": at, "status": again["status"], "cause": again["cause"], "root_id": None}
            again["history"] = [*url.get("history", ()), state]
    return again


def _joined(one: Doc, other: Doc) -> Doc:
    # The newest set of links stays in view.
    lesser, main = sorted((one, other), key=lambda url: str(url.get("observation_id", "")))
    origins: dict[str, Doc] = {}
    for origin in sorted(one["origins"] + other["origins"], key=lambda each: each["since"]):
        first = origins.setdefault(origin["name"], dict(origin))
        first["dropped_at"] = first["dropped_at"] and origin["dropped_at"]
    joined = main | {"origins": list(origins.values()), "attempts": main["attempts"] + lesser["attempts"]}
    history = sorted((*one.get("history", ()), *other.get("history", ())), key=lambda entry: entry["at"])
    return joined | ({"history": history} if history else {})


def _next_batch(session: ClientSession) -> None:
    mark, at = marks.read(MARK, session), now()
    resumed = mark.get("version") == router.RULES_VERSION and "after" in mark
    rest = {"_id": {"$gt": mark["after"]}} if resumed else {}
    found = rows(Token).find(rest, {"social_urls": True}, session=session, batch_size=TOKENS_AT_ONCE)
    tokens = list(found.sort("_id").limit(TOKENS_AT_ONCE))
    updates, noted, touched = [], [], []
    results: list[Doc] = []
    for token in tokens:
        old, urls = token["social_urls"], under_new_rules(token["social_urls"], at)
        if urls != old:
            changed = [url for url in urls if url not in old]
            updates.append(UpdateOne({"_id": token["_id"]}, {"$set": {"social_urls": urls}}))
            noted.append(_noted(token, changed + [url for url in old if url not in urls]))
            results += (_left(token, url) for url in old if _has_left(url, urls))
            touched += changed
    if updates:
        queue.enqueue(session, (url for url in touched if url.get("next_attempt_at") == at), BACKLOG, ORIGIN)
        rows(Token).bulk_write(updates, ordered=False, session=session)
        changes.note(session, tokens=noted, urls=results)
    place = {"after": tokens[-1]["_id"]} if len(tokens) == TOKENS_AT_ONCE else {"done": True}
    marks.write(MARK, {"version": router.RULES_VERSION, **place}, session)


def _noted(token: Doc, changed: list[Doc]) -> Doc:
    bare = [url["target"] for url in changed if (url["target"] or "").startswith(BARE)]
    same = {"created": False, "redated": False, "added": [], "dropped": []}
    return {"token_id": token["_id"], **same, "bare": bare, "origin": ORIGIN, "seeding": True}


def _has_left(url: Doc, urls: list[Doc]) -> bool:
    return bool(url["target"]) and all(url["target"] != other["target"] for other in urls)


def _left(token: Doc, url: Doc) -> Doc:
    """Tells followers that the URL no longer has the result of its old target."""
    none = dict.fromkeys(("cause", "root_id", "observation_id", "job_id"))
    was = {"url": url["url"], "target": url["target"], "before": url["status"]}
    return {"token_id": token["_id"], **was, "status": "pending", "moved": False, **none}
