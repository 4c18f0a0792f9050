"""Gives a target's verdict to one listed URL that awaits it. Pure: the writer stores what changes here."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import takewhile

from bson import ObjectId

from socialgraph.collection.outcome import HOP
from socialgraph.collection.retrying import next_attempt
from socialgraph.mongo import Doc

MAX_HISTORY = 30
NEW_URL_RULES = "new_url_rules"
# Another machine's clock may be ahead of ours. This is less than the shortest wait before a retry.
CLOCK_SLACK = timedelta(seconds=30)
_COPIED = ("object", "object_id", "platform", "subtype", "link_depth", "handle")


@dataclass(slots=True)
class Settling:
    """One target within one transaction."""

    target: str
    verdict: Doc
    at: datetime
    urgent: bool
    # The later times at which some of its URLs are to be tried again.
    retries: list[datetime]
    last_held_by_another: datetime | None
    links: list[Doc] = field(default_factory=list)
    results: list[Doc] = field(default_factory=list)
    # Some URL has gone on to await where this short link leads.
    hopped: bool = False

    def takes(self, url: Doc) -> bool:
        """An `ok` also reaches the URLs that were resting after a failure."""
        return bool(self.verdict["status"] == "ok" or url["next_attempt_at"] <= self.at + CLOCK_SLACK)

    def settle(self, token: Doc, url: Doc) -> None:
        if self.verdict["status"] == HOP:
            leads_to = self.verdict["leads_to"]
            url |= {"awaits": leads_to["target"], "next_attempt_at": self.at, "leads_to": leads_to["url"]}
            self.hopped = True
            return
        before, earlier_root = url["status"], url.get("root_id") if roots_of(url) else None
        status, cause = self.verdict["status"], self.verdict["cause"]
        if status == "ok":
            self._link(token, url)
        url |= {"status": status, "cause": cause, "last_attempt_at": self.verdict["at"]}
        url["attempts"] += self.verdict["attempted"]
        url["streak"] = url.get("streak", 0) + 1 if status == before else 1
        self._schedule(url)
        root_id = url["root_id"] if status == "ok" else None
        _remember(url, {"status": status, "cause": cause, "root_id": root_id}, self.verdict["at"])
        self.results.append(
            {
                "token_id": token["_id"],
                "url": url["url"],
                "target": url["target"],
                "before": before,
                "status": status,
                "cause": cause,
                "root_id": root_id,
                "moved": bool(root_id and earlier_root and root_id != earlier_root),
                "observation_id": url["observation_id"] if root_id else None,
                "job_id": url.pop("job_id", None),
            }
        )

    def _link(self, token: Doc, url: Doc) -> None:
        links, observed_at = self.verdict["links"], self.verdict["at"]
        root_id = links[0]["object_id"]
        # Another spelling of the same normal form may have had this very look-up already.
        for twin in token["social_urls"]:
            if (
                twin["url"] == url["url"]
                and twin["status"] == "ok"
                and twin["last_attempt_at"] == observed_at
            ):
                url |= {"observation_id": twin["observation_id"], "root_id": root_id}
                return
        first_root = next(iter(roots_of(url)), root_id)
        held = self.last_held_by_another
        shared = {
            "token_id": token["_id"],
            "entry_url": url["url"],
            "observation_id": ObjectId(),
            "observed_at": observed_at,
            "hand_over": first_root != root_id or bool(held and held > token["started_at"]),
        }
        self.links += ({name: link[name] for name in _COPIED} | shared for link in links)
        url |= {"observation_id": shared["observation_id"], "root_id": root_id}

    def _schedule(self, url: Doc) -> None:
        again = next_attempt(self.target, self.verdict, url["streak"], self.at, urgent=self.urgent)
        if again is None:
            del url["awaits"], url["next_attempt_at"]
            return
        # A look-up due in the second half of its wait serves this URL too, which keeps the list short.
        halfway = self.at + (again - self.at) / 2
        url["next_attempt_at"] = max((at for at in self.retries if halfway <= at <= again), default=again)
        if url["next_attempt_at"] not in self.retries:
            self.retries.append(again)


def finds_in(history: list[Doc] | None) -> list[Doc]:
    """The entries that led to an object, oldest first. What older URL rules gave was no hand-over."""
    since = takewhile(lambda entry: entry["cause"] != NEW_URL_RULES, reversed(history or ()))
    return [entry for entry in since if entry["root_id"]][::-1]


def roots_of(url: Doc) -> list[ObjectId]:
    return [entry["root_id"] for entry in finds_in(url.get("history"))]


def _remember(url: Doc, state: Doc, at: datetime) -> None:
    history = url.get("history", [])
    if not history or any(history[-1][name] != value for name, value in state.items()):
        history = [*history, {"at": at, **state}]
        if len(history) > MAX_HISTORY:
            # Which object it first led to is evidence, so that entry stays.
            first_found = next((entry for entry in history if entry["root_id"]), None)
            history.remove(next(entry for entry in history if entry is not first_found))
        url["history"] = history
