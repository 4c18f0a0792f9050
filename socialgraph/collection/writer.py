"""Stores a batch of outcomes in one transaction: objects, links, statuses and the end of the work."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bson import ObjectId
from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from socialgraph import changes
from socialgraph.collection import ledger, queue, ties
from socialgraph.collection.hand_overs import last_held_by_others
from socialgraph.collection.object_rows import ObjectRows
from socialgraph.collection.outcome import Outcome, superseded
from socialgraph.collection.settling import CLOCK_SLACK, Settling
from socialgraph.models.token import Token
from socialgraph.models.token_link import TokenLink
from socialgraph.models.work_item import RETRY, URGENT, WorkItem
from socialgraph.mongo import Doc, now, rows

# A target that more tokens await is stored in several transactions.
MAX_TOKENS = 2000
KEPT_WHEN_DONE = timedelta(hours=2)
UNAWAITED = "unawaited"


@dataclass(frozen=True, slots=True)
class Written:
    attempts: list[Doc]
    results: list[Doc]
    # Still leased, and to be written again for the tokens that did not fit.
    unfinished: list[Outcome]


def write(session: ClientSession, owner: ObjectId, outcomes: list[Outcome]) -> Written:
    """Writing an outcome twice adds nothing: its lease has ended, and its URLs no longer await it."""
    leased = {"_id": {"$in": [outcome.target for outcome in outcomes]}, "owner": owner}
    items = {
        item["_id"]: item
        for item in rows(WorkItem).find(
            leased, {"verdict": False}, session=session, batch_size=len(outcomes) + 1
        )
    }
    mine = list({o.target: replace(o, item=items[o.target]) for o in outcomes if o.target in items}.values())
    attempts = [_attempt(outcome) for outcome in mine if outcome.meter]
    current = [outcome for outcome in mine if not superseded(outcome.item, outcome.verdict)]

    at = now()
    tokens = _awaiting(session, current, at)
    finished = len(tokens) < MAX_TOKENS
    if finished:
        # What nobody awaits any more, as after a cancelled job, must not leave objects without links.
        awaited = {url.get("awaits") for token in tokens.values() for url in token["social_urls"]}
        current = [
            o if o.target in awaited else Outcome(o.item, {"at": at, "status": UNAWAITED}) for o in current
        ]
    objects = ObjectRows(session, current)
    current = [Outcome(o.item, o.verdict | ({"links": objects.add(o)} if o.plan else {})) for o in current]
    settlings = _settlings(session, current, at)
    linked_before = [
        id for id, token in tokens.items() if any("root_id" in url for url in token["social_urls"])
    ]
    token_updates = [update for token in tokens.values() if (update := _settle(token, settlings))]
    links = [link for settling in settlings.values() for link in settling.links]
    results = [result for settling in settlings.values() for result in settling.results]

    # The work items go first: they are where a conflict with intake shows.
    work = [_finish(o.item, settlings.get(o.target), finished) for o in mine]
    work += [_onward(items[target], settling) for target, settling in settlings.items() if settling.hopped]
    if work:
        rows(WorkItem).bulk_write(work, session=session)
    if token_updates:
        rows(Token).bulk_write(token_updates, ordered=False, session=session)
    links.sort(key=lambda link: link["observed_at"])
    if links:
        rows(TokenLink).insert_many(links, session=session)
    new_ties = ties.add(session, links, tokens, linked_before, objects)
    objects.write()
    ledger.record(session, attempts)
    changes.note(session, urls=results, ties=new_ties, objects_changed=objects.changed)
    return Written(attempts, results, [] if finished else current)


def _attempt(outcome: Outcome) -> Doc:
    assert outcome.meter
    return ledger.entry(
        at=outcome.verdict["at"],
        target=outcome.target,
        platform=outcome.item["platform"],
        provider=outcome.provider,
        status=outcome.verdict["status"],
        cause=outcome.verdict["cause"],
        meter=outcome.meter,
        asked_by=outcome.item["asked_by"],
    )


def _settlings(session: ClientSession, outcomes: list[Outcome], at: datetime) -> dict[str, Settling]:
    held = last_held_by_others(session, outcomes)
    return {
        o.target: Settling(
            o.target,
            o.verdict,
            at,
            urgent=o.item["priority"] == URGENT,
            retries=[
                t for t in o.item.get("retries", ()) if t > at + CLOCK_SLACK and "links" not in o.verdict
            ],
            last_held_by_another=held.get(o.target),
        )
        for o in outcomes
    }


def _awaiting(session: ClientSession, outcomes: list[Outcome], at: datetime) -> dict[ObjectId, Doc]:
    found = [outcome.target for outcome in outcomes if outcome.verdict["status"] == "ok"]
    others = [outcome.target for outcome in outcomes if outcome.verdict["status"] != "ok"]
    due = {"awaits": {"$in": others}, "next_attempt_at": {"$lte": at + CLOCK_SLACK}}
    query = {"$or": [{"social_urls.awaits": {"$in": found}}, {"social_urls": {"$elemMatch": due}}]}
    tokens = rows(Token).find(
        query,
        {"social_urls": True, "started_at": True},
        session=session,
        limit=MAX_TOKENS,
        batch_size=MAX_TOKENS,
    )
    return {token["_id"]: token for token in tokens}


def _settle(token: Doc, settlings: dict[str, Settling]) -> UpdateOne | None:
    changed = {}
    for place, url in enumerate(token["social_urls"]):
        if (settling := settlings.get(url.get("awaits"))) and settling.takes(url):
            settling.settle(token, url)
            changed[f"social_urls.{place}"] = url
    return UpdateOne({"_id": token["_id"]}, {"$set": changed}) if changed else None


def _finish(item: Doc, settling: Settling | None, finished: bool) -> UpdateOne:
    this = {"_id": item["_id"]}
    if settling is None:  # Superseded, so still due.
        return UpdateOne(this, {"$unset": {"owner": ""}})
    kept: Doc = {"verdict": settling.verdict, "retries": settling.retries}
    if not finished:
        return UpdateOne(this, {"$set": kept})
    if settling.retries:
        kept |= {"due_at": min(settling.retries), "priority": RETRY, "asked_by": "retry"}
        return UpdateOne(this, {"$set": kept, "$unset": {"owner": ""}})
    kept["forget_at"] = settling.at + KEPT_WHEN_DONE
    return UpdateOne(this, {"$set": kept, "$unset": {"owner": "", "due_at": "", "priority": ""}})


def _onward(item: Doc, hop: Settling) -> UpdateOne:
    to = hop.verdict["leads_to"]
    return queue.request(
        to["target"],
        to["platform"],
        to["url"],
        hop.at,
        item["priority"],
        item["asked_by"],
        item.get("not_before"),
    )
