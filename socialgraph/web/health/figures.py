"""The report laid out for the page: a grid of URL counts, and a bar chart for each provider."""

from collections import Counter

from generators.contract.results import STATUSES
from socialgraph.collection.outcome import HOP
from socialgraph.health.results import HOUR
from socialgraph.mongo import Doc

BAR, HEIGHT = 10, 40


def grid(report: Doc) -> Doc:
    """A row for each platform, and a column for each status that some URL has."""
    counts: Counter[tuple[str | None, str]] = Counter()
    totals: Counter[str] = Counter()
    for each in report["totals"]["urls"]:
        counts[each["platform"], each["status"]] += each["count"]
        totals[each["status"]] += each["count"]
    statuses = [status for status in STATUSES if totals[status]]
    return {
        "totals": [(status, totals[status]) for status in statuses],
        "rows": [
            platform | {"cells": [(status, counts[platform["name"], status]) for status in statuses]}
            for platform in report["platforms"]
        ],
        "no_platform": [(status, counts[None, status]) for status in statuses] if totals["invalid"] else [],
        "unreadable": totals["error"],
        "causes": [each for each in report["totals"]["urls"] if each["status"] == "error"],
    }


def charts(providers: list[Doc]) -> list[Doc]:
    """The providers, each with its `bars`. Those that are not set up come last."""
    return [
        provider
        | {
            "bars": _bars(provider["hours"]),
            "platform": provider["platforms"][0] if len(provider["platforms"]) == 1 else None,
            "day_start": provider["hours"][0]["hour"],
            "hour_start": provider["hours"][-1]["hour"],
        }
        for provider in sorted(providers, key=lambda each: (bool(each["missing"]), not each["results"]))
    ]


def _bars(hours: list[Doc]) -> list[Doc]:
    tallest, bars = max(sum(hour["statuses"].values()) for hour in hours), []
    for place, hour in enumerate(hours):
        top = float(HEIGHT)
        for status in (HOP, *STATUSES):
            if count := hour["statuses"].get(status):
                top -= (height := count / tallest * HEIGHT)
                box = {"x": place * BAR, "y": f"{top:.2f}", "height": f"{height:.2f}"}
                period = {"since": hour["hour"], "until": hour["hour"] + HOUR}
                bars.append(box | period | {"status": status, "count": count})
    return bars
