"""Decisions, jobs, feeds and the health page's controls."""

import pytest

from generators.contract.results import NoGraph
from socialgraph import flags
from socialgraph.recollection import jobs
from tests.support.api import error_of
from tests.support.exploring import profile
from tests.support.graphs import add_token, resolve


def decide(api, world, verdict, members, **more):
    stamp = api.read(f"/candidates/{world.candidate}")["stamp"]
    given = {"verdict": verdict, "reason": "Because", "stamp": stamp, "object_ids": list(map(str, members))}
    return api.post(f"/candidates/{world.candidate}/decisions", given | more)


def test_an_open_candidate_is_listed_with_its_members(api, world):
    [candidate] = api.all_of("/candidates", kind="same_title")
    objects = api.read(f"/candidates/{candidate['id']}")["objects"]
    assert candidate["title"] == "Twin"
    assert [ref["object_id"] for ref in objects] == list(map(str, world.twins))


def test_a_decision_is_logged_in_the_users_name(api, world):
    response = decide(api, world, "different", world.twins[1:])
    assert (response.status_code, response.json()["by"]) == (201, "staff")
    assert api.all_of("/decisions", verdict="different") == [response.json()]


def test_a_decision_on_a_changed_item_is_stale(api, world):
    assert error_of(decide(api, world, "same", world.twins, stamp="0" * 24), 409)["code"] == "stale"


def test_a_refused_decision_names_the_one_in_the_way(api, world):
    error = error_of(decide(api, world, "same", world.twins[:2]), 409)
    assert (error["code"], error["in_the_way"]) == ("refused", str(world.decision))


@pytest.mark.parametrize("reason", ["", "a\0b", "a\ud800b", {"$ne": ""}], ids=ascii)
def test_a_reason_that_cannot_be_stored_is_refused(api, world, reason):
    error = error_of(decide(api, world, "same", world.twins, reason=reason), 422)
    assert error["fields"][0]["field"] == "body.reason"


def test_an_undo_is_a_new_entry(api, world):
    undo = api.post(f"/decisions/{world.decision}/undo", {"reason": "Mistaken"}).json()
    assert api.read(f"/decisions/{world.decision}")["undone_by"] == undo["id"]


def test_a_preview_counts_and_starts_nothing(api, world):
    assert api.post("/jobs/preview", {"token_ids": [str(world.second)]}).json()["urls"] == 3
    assert [job["id"] for job in api.all_of("/jobs")] == [str(world.job)]


def test_a_url_is_selected_in_any_spelling(api, world):
    given = {"url": "twitter.com/acme", "since": "2020-01-01T00:00:00Z"}
    assert api.post("/jobs/preview", given).json()["urls"] == 2


def test_a_job_tells_what_became_of_its_urls(api, world):
    resolve("https://x.com/acme", profile("2", "acme"))
    jobs.advance_all()
    [url] = api.all_of(f"/jobs/{world.job}/urls")
    assert (url["changed"], url["before"]["root_id"]) == (True, str(world.account))
    assert api.read(f"/jobs/{world.job}")["moves"] == [{"before": "ok", "after": "ok", "count": 1}]


def test_a_job_is_started_and_cancelled(api, world):
    job = api.post("/jobs", {"token_ids": [str(world.second)]}).json()
    assert (job["asked_by"], job["urls_left"]) == ("staff", 3)
    assert api.post(f"/jobs/{job['id']}/cancel").json()["cancelled_by"] == "staff"


@pytest.mark.parametrize("given", [{}, {"token_ids": []}, {"cause": " "}, {"since": "soon"}, {"stats": "ok"}])
def test_no_slip_recollects_everything(api, db, given):
    error_of(api.post("/jobs", given), 422)
    assert db.jobs.count_documents({}) == 0


def test_everything_is_recollected_when_asked_for_by_name(api):
    assert api.post("/jobs", {"everything": True}).status_code == 202


def test_a_source_runs_only_while_collection_is_on(api):
    path = f"/feeds/sources/{api.post('/feeds/sources', {'feed': 'jupiter'}).json()['id']}"
    error_of(api.post(f"{path}/runs"), 409)
    assert api.post("/feeds", {"collecting": True}, "patch").json()["collecting"] is True
    assert api.post(f"{path}/runs").status_code == 202


def test_a_disabled_source_is_off(api, world):
    api.post(f"/feeds/sources/{world.source}/disable")
    assert [source["state"] for source in api.read("/feeds")["sources"]] == ["off"]


def test_a_wrong_keyword_is_named(api):
    error = error_of(api.post("/feeds/sources", {"feed": "pumpfun", "keyword": "other"}), 422)
    assert error["fields"][0]["field"] == "body.keyword"


def test_health_says_that_no_collector_runs(api, world):
    health = api.read("/health")
    assert (health["problems"][0]["kind"], health["queue"]["length"]) == ("no_collector", 2)


def test_the_urls_behind_a_figure_are_listed(api):
    token_id = add_token(urls=["https://x.com/flaky", "junk"])
    resolve("https://x.com/flaky", NoGraph("error", "upstream_unavailable:timeout"))
    [url] = api.read("/health/urls?status=error&cause=upstream_unavailable")["items"]
    assert (url["raw"], url["token"]["id"]) == ("https://x.com/flaky", str(token_id))


def test_a_platform_is_paused(api):
    api.post("/health/platforms/x", {"paused": True}, "put")
    assert flags.is_on(flags.platform_paused("x"))


def test_only_a_paid_provider_takes_a_budget(api):
    providers = {bool(each["spend"]): each["name"] for each in api.read("/health")["providers"]}
    error_of(api.post(f"/health/budgets/{providers[False]}", {"dollars": 2}, "put"), 404)
    after = api.post(f"/health/budgets/{providers[True]}", {"dollars": 2}, "put").json()["providers"]
    assert next(each for each in after if each["name"] == providers[True])["spend"]["budget"] == 2
