"""What a recollection would take, before anyone asks for it."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from pymongo.errors import ExecutionTimeout

from socialgraph.collection.recollecting import Selection
from socialgraph.health.setup import current
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.recollection.finding import FIELDS, indexed

# Past either limit the figures are scaled up from a sample.
MOST_TOKENS = 10_000
MOST_MS = 2000
SAMPLE = 2000


@dataclass(frozen=True)
class Preview:
    urls: int
    targets: int
    # Targets that have given objects before, which will be refreshed too.
    refreshes: int
    # Targets that lack a key or need paid calls that are off.
    skipped: int
    calls: int
    dollars: float
    # [{name, calls, dollars}]
    providers: list[Doc]
    sampled: bool


def preview(selection: Selection) -> Preview:
    found: list[Doc] = []
    with suppress(ExecutionTimeout):
        index = "token_status" if selection.token_ids is None else "_id_"
        found.extend(
            rows(Token).find(_query(selection), FIELDS, limit=MOST_TOKENS, max_time_ms=MOST_MS, hint=index)
        )
        if len(found) < MOST_TOKENS:
            return of_tokens(found, selection)
    sample = list(rows(Token).aggregate([{"$sample": {"size": SAMPLE}}, {"$project": FIELDS}]))
    scaled = of_tokens(sample, selection, rows(Token).estimated_document_count() / len(sample))
    return max(scaled, of_tokens(found, selection, 1), key=lambda each: each.urls)


def of_tokens(tokens: Iterable[Doc], selection: Selection, scale: float | None = None) -> Preview:
    """Makes no query. Refreshing a target's objects is priced as one more look-up of it."""
    urls = [url for token in tokens for url in token["social_urls"] if selection.matches(url)]
    kind_of = {url["target"]: url["source_type"] for url in urls}
    known = {url["target"] for url in urls if "root_id" in url}
    prices, factor, skipped = current().prices, scale or 1, 0
    calls: Counter[str] = Counter()
    dollars: dict[str, float] = {}
    for target, kind in kind_of.items():
        if (price := prices.get(kind)) is None:
            skipped += 1
        elif price.calls:
            times = 2 if target in known else 1
            calls[price.provider] += price.calls * times
            dollars[price.provider] = dollars.get(price.provider, 0) + price.dollars * times * factor
    return Preview(
        urls=round(len(urls) * factor),
        targets=round(len(kind_of) * factor),
        refreshes=round(len(known) * factor),
        skipped=round(skipped * factor),
        calls=round(calls.total() * factor),
        dollars=sum(dollars.values()),
        providers=[
            {"name": name, "calls": round(count * factor), "dollars": dollars[name]}
            for name, count in calls.most_common()
        ],
        sampled=scale is not None,
    )


def _query(selection: Selection) -> Doc:
    if selection.token_ids is not None:
        return selection.query()
    url = indexed(selection) | {"target": {"$ne": None}}
    if selection.cause:
        url["cause"] = {"$regex": f"^{re.escape(selection.cause)}"}
    if period := {op: at for op, at in (("$gte", selection.since), ("$lt", selection.until)) if at}:
        url["last_attempt_at"] = period
    return {"social_urls": {"$elemMatch": url}}
