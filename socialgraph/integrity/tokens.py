"""Listed URLs, their links and their ties."""

from collections import defaultdict
from collections.abc import Iterator

from bson import ObjectId
from pymongo.client_session import ClientSession

from generators.contract.results import STATUSES
from socialgraph.collection import ties
from socialgraph.intake.listing import identity
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.tie import Tie
from socialgraph.models.token_link import TokenLink
from socialgraph.models.work_item import WorkItem
from socialgraph.mongo import Doc, rows


def problems(session: ClientSession, tokens: dict[ObjectId, Doc]) -> Iterator[str]:
    links = list(rows(TokenLink).find({"token_id": {"$in": list(tokens)}}, session=session))
    sets: defaultdict[tuple[ObjectId, ObjectId], list[Doc]] = defaultdict(list)
    for link in links:
        sets[link["token_id"], link["observation_id"]].append(link)
    awaited = list({url["awaits"] for t in tokens.values() for url in t["social_urls"] if url.get("awaits")})
    work = rows(WorkItem).find({"_id": {"$in": awaited}, "due_at": {"$ne": None}}, ["_id"], session=session)
    queued = {item["_id"] for item in work}

    for id, token in tokens.items():
        if token["started_at"] != (token["launched_at"] or token["first_seen_at"]):
            yield f"token {id}: started_at is neither its launch nor its first sighting"
        if len(set(map(identity, token["social_urls"]))) < len(token["social_urls"]):
            yield f"token {id}: the same text is listed twice"
        for place, url in enumerate(token["social_urls"]):
            current = sets.get((id, url.get("observation_id")), [])
            yield from (f"token {id}, URL {place + 1}: {each}" for each in _of_url(url, current, queued))
    for (id, observation), members in sets.items():
        yield from (f"token {id}, observation {observation}: {each}" for each in _of_set(members))
    yield from _of_links(session, links)
    yield from _of_ties(session, tokens)


def _of_url(url: Doc, links: list[Doc], queued: set[str]) -> Iterator[str]:
    status = url["status"]
    if status not in STATUSES:
        yield f"{status!r} is no status"
    if bool(url.get("cause")) == (status in ("ok", "pending")):
        yield "every status but ok and pending has a cause, and those have none"
    if (status == "invalid") != (url["url"] is None):
        yield "it is invalid exactly when it has no normal form"
    if not url["origins"]:
        yield "it has no origin"
    if status == "ok" and not any(each["object_id"] == url.get("root_id") for each in links):
        yield "it is ok but has no link to its object (R-13)"
    if status in ("pending", "error") and not url.get("awaits"):
        yield f"it is {status} and would never be tried"
    if url.get("awaits") and url["awaits"] not in queued:
        yield "it awaits work that is not in the queue"


def _of_set(links: list[Doc]) -> Iterator[str]:
    depths = {link["link_depth"] for link in links}
    if 0 not in depths or not depths <= {0, 1}:
        yield "link depths are 0 for what was listed and 1 for what was quoted"
    if len({link["entry_url"] for link in links}) > 1:
        yield "its links have different entry URLs"
    if len({link["object_id"] for link in links}) < len(links):
        yield "an object is linked twice"


def _of_links(session: ClientSession, links: list[Doc]) -> Iterator[str]:
    stored = {}
    for kind, model in MODEL_OF.items():
        ids = list({link["object_id"] for link in links if link["object"] == kind})
        for doc in rows(model).find({"_id": {"$in": ids}}, ["platform", "subtype"], session=session):
            stored[kind, doc["_id"]] = doc["platform"], doc.get("subtype")
    for link in links:
        copied = stored.get((link["object"], link["object_id"]))
        if copied is None:
            yield f"link {link['_id']}: its {link['object']} does not exist"
        # A refresh can change a subtype; links keep the one of their time.
        elif link["platform"] != copied[0] or (link["subtype"] is None) != (copied[1] is None):
            yield f"link {link['_id']}: its platform or subtype is not the object's"


def _of_ties(session: ClientSession, tokens: dict[ObjectId, Doc]) -> Iterator[str]:
    found = rows(Tie).find({"token_id": {"$in": list(tokens)}}, session=session)
    stored = {(tie["token_id"], tie["object_id"]): tie for tie in found}
    derived = ties.derive(tokens, session)
    for pair in stored.keys() | derived.keys():
        have, want = stored.get(pair, {}), derived.get(pair, {})
        if any(have.get(name) != want.get(name) for name in ("link_depth", "late", "started_at")):
            yield f"token {pair[0]}: its tie to {pair[1]} does not follow from its links"
