"""Tokens as collection would have stored them, made in order of launch and inserted in bulk."""

import random
from collections import defaultdict
from datetime import datetime, timedelta

from bson import ObjectId

from benchmarks.rig.invented import word
from benchmarks.rig.population import Listing, Population
from socialgraph.collection import ties
from socialgraph.explorer import limits, signals
from socialgraph.folding import search_terms
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.token import DISCOVERED, WATCHED
from socialgraph.models.work_item import RETRY
from socialgraph.mongo import Doc, database

CHAINS = ["ethereum"] * 6 + ["base"] * 9 + ["bsc"] * 4 + ["arbitrum"]


class Stock:
    def __init__(self, population: Population) -> None:
        self._population = population
        self._waiting: defaultdict[str, list[Doc]] = defaultdict(list)
        # By id, with its kind. These are inserted last, when their counts are known.
        self.shared: dict[ObjectId, tuple[str, Doc]] = {}
        # The listers so far, which is all that signals need, except to know that a token was the first.
        self.leads: dict[ObjectId, Doc] = {}

    def add_token(self, number: int, at: datetime) -> Doc:
        first, second = word(), word()
        name, symbol = f"{first} {second}".title(), (first + second[0]).upper()
        token: Doc = {
            "_id": ObjectId(),
            "chain": random.choice(CHAINS),
            "address": f"0x{random.getrandbits(160):040x}",
            "name": name,
            "symbol": symbol,
            "launched_at": at if number % 7 else None,
            "first_seen_at": at,
            "tracking": DISCOVERED if random.random() < 0.8 else WATCHED,
            "started_at": at,
            "search_terms": search_terms(name, symbol),
        }
        links: list[Doc] = []
        listings = self._population.listings(number, at)
        token["social_urls"] = [self._listed_url(token, listing, links) for listing in listings]
        objects = {stored["_id"]: stored for place, _ in listings for _, stored, _ in place.graph}
        tied = list(ties.strongest(links, {token["_id"]: token}, objects).values())
        for tie in tied:
            self._count(tie, objects[tie["object_id"]])
        listed = [tie for tie in tied if tie["link_depth"] == 0]
        known = {tie["object_id"]: objects[tie["object_id"]] | {"object": tie["object"]} for tie in listed}
        if raised := signals.of_token(token, listed, known, self.leads):
            token["signals"] = raised
        for name, documents in (("tokens", [token]), ("token_links", links), ("ties", tied)):
            self._waiting[name] += documents
        return token

    def add_object(self, kind: str, stored: Doc) -> None:
        self._waiting[MODEL_OF[kind]._meta.db_table].append(stored)
        if metrics := stored["metrics_latest"]:
            point = {"object": kind, "object_id": stored["_id"], "at": stored["read_at"], "metrics": metrics}
            self._waiting["metric_series"].append(point)

    def insert(self) -> None:
        while self._waiting:
            name, documents = self._waiting.popitem()
            if documents:
                database()[name].insert_many(documents, ordered=False)

    def _count(self, tie: Doc, stored: Doc) -> None:
        stored["token_count"] += 1
        stored["listed_count"] += tie["link_depth"] == 0
        if stored["_id"] not in self._population.shared:
            self.add_object(tie["object"], stored)
            return
        self.shared[stored["_id"]] = tie["object"], stored
        listers = self.leads.setdefault(stored["_id"], {"listers": [], "lost": []})["listers"]
        if tie["link_depth"] == 0 and len(listers) < limits.MAX_EARLIER:
            listers.append([tie["started_at"], tie["token_id"]])

    def _listed_url(self, token: Doc, listing: Listing, links: list[Doc]) -> Doc:
        (place, (status, cause)), at = listing, token["started_at"]
        kind = {"platform": place.platform, "source_type": place.target.partition(":")[0]}
        root_id = place.root["_id"] if status == "ok" else None
        url: Doc = {"raw": place.url, "url": place.url, **kind, "target": place.target, "attempts": 0}
        url |= {"status": status, "cause": cause}
        url["origins"] = [{"name": "file:tokens.csv", "since": at, "seeding": True, "dropped_at": None}]
        if status != "pending":
            url |= {"attempts": 1, "streak": 1, "last_attempt_at": at}
            url["history"] = [{"at": at, "status": status, "cause": cause, "root_id": root_id}]
        if status in ("pending", "error"):
            due = at + timedelta(days=400 * (status == "error"))
            url |= {"awaits": place.target, "next_attempt_at": due}
            work = {"url": place.url, "due_at": due, "priority": RETRY, "asked_by": "retry", "requests": 1}
            self._waiting["work_items"].append({"_id": place.target, **kind, **work})
        if root_id:
            url |= {"observation_id": ObjectId(), "root_id": root_id}
            links += (
                {
                    "token_id": token["_id"],
                    "object": kind,
                    "object_id": stored["_id"],
                    "platform": stored["platform"],
                    "subtype": stored.get("subtype"),
                    "link_depth": depth,
                    "entry_url": place.url,
                    "observation_id": url["observation_id"],
                    "observed_at": at,
                    "handle": stored.get("handle"),
                    "hand_over": False,
                }
                for kind, stored, depth in place.graph
            )
        return url
