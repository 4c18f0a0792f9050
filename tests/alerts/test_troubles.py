from generators.transport.provider import Provider
from socialgraph.alerts import troubles
from socialgraph.collection import budget
from socialgraph.feeds import sources
from socialgraph.mongo import now
from tests.support.alerting import alerts, titles


def pause(db, reason):
    state = {"pause": reason and {"reason": reason, "since": 1, "until": 2}}
    db.provider_states.update_one({"_id": "github"}, {"$set": state}, upsert=True)
    troubles.check()


def test_a_provider_alerts_once_for_each_break_and_recovery(db):
    for reason in ("upstream_unavailable", "upstream_unavailable", None, None, "credential_rejected"):
        pause(db, reason)
    assert [each["kind"] for each in alerts()] == ["broken", "recovered", "broken"]


def test_pace_is_no_break(db):
    for reason in ("pace", "rate_limited", None):
        pause(db, reason)
    assert titles() == []


def test_a_source_breaks_and_recovers(db):
    sources.enable("jupiter", "", "test")
    for since in (now(), None):
        db.feed_sources.update_one({}, {"$set": {"broken_since": since, "last_run": {"cause": "empty"}}})
        troubles.check()
    assert titles() == ["The source Jupiter is broken", "The source Jupiter has recovered"]


def test_a_budget_alerts_each_time_it_runs_out(db):
    provider = Provider(name="paid", origin=None, pace="1/second", credit_price=1)
    for dollars in (1, 1, 2):
        budget.set_budget("paid", dollars)
        troubles.check()
        assert not budget.reserve(provider, 5, dollars)
        troubles.check()
    assert titles() == ["The day's budget for paid is spent"] * 2
