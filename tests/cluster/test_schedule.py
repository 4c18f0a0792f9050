import threading

import pytest

from benchmarks.rig.cluster import cluster, wait_until
from benchmarks.rig.installation import installation
from socialgraph import schedule
from socialgraph.cluster import tasks
from socialgraph.cluster.app import celery_app
from socialgraph.schedule import Chore


@pytest.fixture
def chores(monkeypatch):
    """`chores(name=function)` is the whole schedule."""
    monkeypatch.setattr(tasks, "stopping", threading.Event())

    def schedule_these(**works):
        these = [Chore(name, work, 1, alone=False) for name, work in works.items()]
        monkeypatch.setattr(schedule, "chores", lambda: these)

    return schedule_these


def test_beat_has_the_schedule_of_one_machine_and_every_message_expires(with_broker):
    entries = celery_app().conf.beat_schedule.values()
    sent = {entry["args"][0]: entry["schedule"] for entry in entries if entry["task"] == "chore"}
    assert sent == {chore.name: chore.seconds for chore in schedule.chores()}
    assert all(entry["options"]["expires"] >= entry["schedule"] for entry in entries)


def test_without_workers_one_message_waits_for_each_chore_even_the_hourly_ones():
    with installation() as scratch, cluster(scratch) as machines:
        machines.start("beat")
        broker = machines.broker
        wanted = {f"socialgraph.{chore.name}".encode() for chore in schedule.chores()}
        wait_until(
            lambda: broker.info("commandstats").get("cmdstat_lpush", {}).get("calls", 0) > 2 * len(wanted)
        )
        wait_until(lambda: set(broker.scan_iter(_type="list")) == wanted)
        assert max(map(broker.llen, wanted)) == 1


def test_a_long_chore_runs_once_at_a_time_and_holds_up_neither_another_nor_stopping(chores):
    ran, end = [], threading.Event()
    chores(long=lambda: ran.append("long") or end.wait(), short=lambda: ran.append("short"))
    first = threading.Thread(target=tasks.chore, args=["long"])
    first.start()
    try:
        wait_until(lambda: ran)
        tasks.chore("long")
        tasks.chore("short")
        assert ran == ["long", "short"]
        tasks.stopping.set()
        wait_until(lambda: not first.is_alive())
    finally:
        end.set()


def test_a_failed_chore_is_logged_and_runs_again(chores, monkeypatch, caplog):
    monkeypatch.setattr(tasks, "REST_AFTER_FAILURE", 0)
    chores(broken=lambda: 1 / 0)
    tasks.chore("broken")
    tasks.chore("broken")
    assert caplog.messages == ["A run of the chore broken failed"] * 2
