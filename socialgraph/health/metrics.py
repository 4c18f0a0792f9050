"""The report in Prometheus's text format."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from socialgraph.mongo import Doc

Values = Mapping[tuple[str, ...], float | datetime | None]


def exposition(report: Doc) -> bytes:
    return generate_latest(_Report(report))


class _Report(Collector):
    def __init__(self, report: Doc) -> None:
        self._report = report

    def collect(self) -> Iterator[GaugeMetricFamily]:
        report, queue, totals = self._report, self._report["queue"], self._report["totals"]
        waited = (report["at"] - (queue["oldest_at"] or report["at"])).total_seconds()
        yield _gauge("problems", "Problems on the health page", {(): len(report["problems"])})
        yield _gauge("collectors", "Collectors that are alive", {(): report["collectors"]["alive"]})
        yield _gauge("queue_length", "Targets that are due", {(): queue["length"]})
        yield _gauge("queue_oldest_seconds", "How long the oldest has been due", {(): max(waited, 0)})
        yield _gauge("totals_timestamp_seconds", "When URLs were counted", {(): totals["taken_at"]})
        yield _gauge("urls", "Listed URLs", _sums(totals["urls"], "platform", "count"), "platform", "status")
        paused: Values = {(each["name"],): bool(each["paused"]) for each in report["platforms"]}
        yield _gauge("platform_paused", "Paused by staff", paused, "platform")
        yield from _providers(report["providers"])


def _providers(providers: list[Doc]) -> Iterator[GaugeMetricFamily]:
    for name, meaning, read in _OF_A_PROVIDER:
        yield _gauge(
            f"provider_{name}", meaning, {(each["name"],): read(each) for each in providers}, "provider"
        )
    results = _sums(
        (r | {"name": each["name"]} for each in providers for r in each["results"]), "name", "day"
    )
    yield _gauge("provider_results", "Results in the last 24 hours", results, "provider", "status")


_OF_A_PROVIDER: list[tuple[str, str, Callable[[Doc], float | datetime | None]]] = [
    ("set_up", "It has the settings it needs", lambda each: not each["missing"]),
    ("paused", "It is paused", lambda each: bool(each["pause"])),
    ("flagged", "It yields nothing, or suddenly only not_found", lambda each: bool(each["symptom"])),
    ("last_success_timestamp_seconds", "Its last good answer", lambda each: each["last_success_at"]),
    ("calls_today", "Calls in this UTC day", lambda each: each["calls_today"]),
    ("spend_dollars", "Reserved in this UTC day", lambda each: (each["spend"] or {}).get("dollars")),
    ("budget_dollars", "Its daily budget", lambda each: (each["spend"] or {}).get("budget")),
]


def _sums(found: Iterable[Doc], label: str, amount: str) -> Values:
    sums: Counter[tuple[str, ...]] = Counter()
    for each in found:
        sums[each[label] or "none", each["status"]] += each[amount]
    return sums


def _gauge(name: str, meaning: str, values: Values, *labels: str) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"socialgraph_{name}", meaning, labels=labels)
    for key, value in values.items():
        if value is not None:
            gauge.add_metric(key, value.timestamp() if isinstance(value, datetime) else value)
    return gauge
