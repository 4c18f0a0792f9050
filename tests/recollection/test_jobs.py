import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from bson import ObjectId

from generators import router
from generators.contract.graph import Bundle, chain
from generators.contract.results import NoGraph
from generators.processor import Hop
from socialgraph import changes
from socialgraph.collection.recollecting import Selection
from socialgraph.collection.storing import Store, Summary
from socialgraph.models.attempt import Attempt
from socialgraph.models.change import Change
from socialgraph.models.job import Job, JobObject
from socialgraph.models.objects import Account
from socialgraph.models.refresh import RefreshRequest
from socialgraph.models.token import Token
from socialgraph.models.work_item import WorkItem
from socialgraph.mongo import now, rows
from socialgraph.recollection import cancelling, follower, jobs, queueing, reading
from tests.support.graphs import account, add_token, collect, leased_outcome, resolve, token
from tests.support.queries import no_collection_scan

URL = "https://x.com/acme"
FOUND = chain(Bundle(creator=account("11", "acme")))
FAILED = NoGraph("error", "upstream_unavailable:timeout")

pytestmark = pytest.mark.usefixtures("db")


def listed(result, url=URL):
    token_id = add_token(urls=[url])
    if result:
        resolve(url, result, at=now() - timedelta(milliseconds=5))
    return token_id


def advanced(job_id):
    jobs.advance_all()
    return reading.job_by_id(job_id)


def test_a_job_ends_with_what_changed_and_who_asked():
    listed(FAILED)
    with no_collection_scan(allow=["provider_states"]):
        job_id = jobs.start(Selection(statuses=["error"]), "ann")
        assert advanced(job_id)["urls_left"] == 1
    resolve(URL, FOUND)
    job = advanced(job_id)
    assert (job["state"], job["outcomes"], job["counts"]["changed"]) == ("done", {"error": {"ok": 1}}, 1)
    assert rows(Attempt).find_one({"status": "ok"})["asked_by"] == f"job:{job_id}:ann"


def test_clicks_at_the_same_moment_make_one_job():
    selection = Selection([listed(FAILED)])
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(jobs.start, [selection] * 4, ["ann"] * 4))) == 1
    assert rows(Job).find_one()["counts"]["urls"] == 1


def test_a_big_job_is_queued_batch_by_batch_and_not_by_its_request(monkeypatch):
    monkeypatch.setattr(queueing, "TOKENS_AT_ONCE", 2)
    for number in range(5):
        listed(None, f"{URL}{number}")
    job_id, queued = jobs.start(Selection(), "ann"), []
    for _ in range(5):
        queued.append(reading.job_by_id(job_id)["counts"]["urls"])
        jobs.step(job_id)
    assert queued == [0, 2, 4, 5, 5]


def test_reading_a_change_twice_counts_once():
    job_id = jobs.start(Selection([listed(FAILED), listed(None, f"{URL}2")]), "ann")
    resolve(URL, FOUND, follow=False)
    for _ in range(2):
        follower.follow(list(rows(Change).find()))
    assert reading.job_by_id(job_id)["counts"]["done"] == 1


def test_two_jobs_on_one_url_both_end():
    token_id = listed(FAILED)
    both = [jobs.start(Selection([token_id], url=url), "ann") for url in (None, URL)]
    resolve(URL, FAILED)
    assert [advanced(job_id)["state"] for job_id in both] == ["done", "done"]


@pytest.mark.parametrize("cancelled", [0, 1])
def test_cancelling_one_job_leaves_the_url_to_the_other(cancelled):
    token_id = listed(FAILED)
    both = [jobs.start(Selection([token_id], url=url), "ann") for url in (None, URL)]
    jobs.cancel(both.pop(cancelled), "bob")
    resolve(URL, FOUND)
    assert advanced(both[0])["outcomes"] == {"error": {"ok": 1}}


@pytest.mark.parametrize("seed", range(3))
def test_cancelling_every_job_restores_urls_and_queue(seed, monkeypatch):
    monkeypatch.setattr(cancelling, "AT_ONCE", 2)
    chance = random.Random(seed)
    results = [FOUND, FAILED, NoGraph("suspended", "suspended"), NoGraph("not_found", "gone")]
    ids = [listed(chance.choice(results), f"{URL}{chance.randrange(4)}") for _ in range(7)]

    def stored():
        due = {item["_id"]: item.get("due_at") for item in rows(WorkItem).find()}
        return list(rows(Token).find({}, ["social_urls"])), due

    before = stored()
    started = [jobs.start(Selection(chance.sample(ids, size)), "ann") for size in (3, 5, 7)]
    assert stored() != before
    for job_id in chance.sample(started, 3):
        jobs.cancel(job_id, "bob")
    assert {advanced(job_id)["state"] for job_id in started} == {"cancelled"}
    assert stored() == before


def test_a_cancelled_job_makes_no_call_but_pending_urls_are_still_tried(upstream):
    done, pending = listed(FOUND), listed(None, "https://t.me/acmedog")
    jobs.cancel(jobs.start(Selection([done, pending]), "ann"), "ann")
    assert collect(upstream.config()).look_ups == 1
    assert token(pending)["social_urls"][0]["status"] == "ok"
    assert {request.host for request in upstream.requests} == {"t.me"}


def test_cancelling_during_a_short_links_look_up_keeps_its_retry():
    short, owner = "https://t.co/AbCd1234", ObjectId()
    hop = Hop(URL, router.classify(URL).target)
    token_id = listed(hop, short)
    resolve(URL, FAILED)
    retry_at = token(token_id)["social_urls"][0]["next_attempt_at"]
    job_id = jobs.start(Selection([token_id]), "ann")
    under_way = leased_outcome(owner, short, hop)
    jobs.cancel(job_id, "ann")
    Store(owner, Summary())([under_way])
    awaited = token(token_id)["social_urls"][0]["awaits"]
    assert rows(WorkItem).find_one({"_id": awaited})["due_at"] == retry_at


def test_a_result_that_came_before_the_cancel_is_kept():
    job_id = jobs.start(Selection([listed(FAILED)]), "ann")
    resolve(URL, FOUND, follow=False)
    jobs.cancel(job_id, "ann")
    changes.catch_up_all()
    counts = advanced(job_id)["counts"]
    assert (counts["done"], counts["cancelled"]) == (1, 0)


def test_a_job_bypasses_a_look_up_that_could_be_reused(upstream):
    token_id = listed(None)
    collect(upstream.config())
    jobs.start(Selection([token_id]), "ann")
    assert collect(upstream.config()).calls >= 1


def test_a_job_waits_for_the_refresh_of_what_was_already_stored():
    job_id = jobs.start(Selection([listed(FOUND)]), "ann")
    resolve(URL, FOUND)
    assert (advanced(job_id)["state"], advanced(job_id)["objects_left"]) == ("running", 1)
    assert rows(RefreshRequest).delete_many({}).deleted_count == 1
    assert advanced(job_id)["state"] == "done"


def test_cancelling_withdraws_the_refreshes():
    job_id = jobs.start(Selection([listed(FOUND)]), "ann")
    scheduled = rows(Account).find_one()["refresh_due_at"]
    resolve(URL, FOUND)
    jobs.cancel(job_id, "ann")
    assert advanced(job_id)["state"] == "cancelled"
    assert (rows(RefreshRequest).find_one(), rows(Account).find_one()["refresh_due_at"]) == (None, scheduled)


def test_cancelling_leaves_a_refresh_that_an_earlier_job_waits_for():
    first = jobs.start(Selection([listed(FOUND)]), "ann")
    resolve(URL, FOUND)
    second = jobs.start(Selection(statuses=["ok"]), "bob")
    jobs.advance_all()
    resolve(URL, FOUND)
    assert advanced(second)["objects_left"] == 1
    jobs.cancel(second, "bob")
    assert advanced(second)["state"] == "cancelled"
    assert (advanced(first)["state"], advanced(first)["objects_left"]) == ("running", 1)


def test_the_objects_that_a_job_changed_download(db, client_as, operator):
    job_id, object_id = ObjectId(), ObjectId()
    row = {"job_id": job_id, "object": "account", "state": "done", "fields": ["bio"]}
    rows(JobObject).insert_many(
        [row | {"object_id": object_id, "changed": True}, row | {"object_id": ObjectId(), "changed": False}]
    )
    reply = client_as(operator).get(f"/jobs/{job_id}/objects/?download=jsonl")
    assert json.loads(reply.getvalue()) == {
        "object": "account",
        "object_id": str(object_id),
        "fields": ["bio"],
    }


def test_a_job_with_nothing_to_do_ends():
    assert advanced(jobs.start(Selection(statuses=["error"]), "ann"))["state"] == "done"


def test_a_job_ends_when_its_url_stops_waiting_without_a_change():
    token_id = listed(FOUND)
    was = token(token_id)
    job_id = jobs.start(Selection([token_id]), "ann")
    rows(Token).replace_one({"_id": token_id}, was)
    assert advanced(job_id)["urls_left"] == 0
