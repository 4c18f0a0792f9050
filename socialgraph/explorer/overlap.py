"""The tokens that share objects with one token, rare objects first.

Rare subjects are read whole and their tokens ranked. Famous ones follow in tiers of like size, each paged
through by index, oldest token first. A token appears once, in the first tier that has it.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from bson import ObjectId

from socialgraph import paging
from socialgraph.explorer import limits
from socialgraph.explorer.queries import Count, Listing, to_the_end
from socialgraph.explorer.subjects import INDEXED, ORDER, Subject, read_ties, strength, tied_to, ties_between
from socialgraph.explorer.ties_of_token import tied
from socialgraph.explorer.users import DOWNLOAD_PAGE, TOKEN_COLUMNS
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id, tokens_by_id

COLUMNS = (*TOKEN_COLUMNS, "listed", "quoted", "listed_ids", "quoted_ids")
# A subject with this many times the tokens of the next rarer starts a tier.
TIER_STEP = 4
# How many times one page reads on. If those bring only tokens shown before, the page is short.
READS = 3

# The tier, how many rare tokens have been shown, and the cursor within the tier.
Place = tuple[int, int, str]


class Overlap:
    def __init__(self, token_id: ObjectId, raw: bool = False) -> None:
        self.token_id = token_id
        self.mine = tied(token_id, raw)
        shared = (subject for subject in self.mine.ties if subject.token_count > 1)
        self.subjects = sorted(shared, key=lambda subject: (subject.token_count, subject.key))
        self.subject_of = {member: subject for subject in self.subjects for member in subject.members}
        rare, self.tiers = _split(self.subjects)
        self.rare_ids = self._ranked(rare)

    def total(self) -> Count:
        """Exact unless several famous subjects are shared, whose tokens cannot be compared in passing."""
        famous = [subject for tier in self.tiers for subject in tier]
        if not famous:
            return Count(len(self.rare_ids))
        also = {tie["token_id"] for tie in ties_between(self.rare_ids, famous[-1:])}
        return Count(famous[-1].token_count - 1 + len(self.rare_ids) - len(also), exact=len(famous) == 1)

    def page(self, cursor: str | None = None, size: int = paging.PAGE_SIZE) -> Listing:
        page = self._page(cursor, size)
        whole = not cursor and not page.cursor
        return Listing(page.items, page.cursor, Count(len(page.items)) if whole else self.total())

    def download(self) -> Iterator[Doc]:
        for item in to_the_end(lambda cursor: self._page(cursor, DOWNLOAD_PAGE)):
            ids = {
                name: [each["theirs"]["object_id"] for each in item["shared"] if each["listed"] is listed]
                for name, listed in (("listed_ids", True), ("quoted_ids", False))
            }
            yield item["token"] | item | ids

    def _page(self, cursor: str | None, size: int) -> paging.Page:
        tier, shown, within = _place(cursor)
        ids = self.rare_ids[shown : shown + size]
        shown += len(ids)
        ties = ties_between(ids, self.subjects)
        for _ in range(READS):
            if len(ids) == size or tier >= len(self.tiers):
                break
            more, more_ties, within = self._read_on(tier, within, size - len(ids))
            ids, ties, tier = ids + more, ties + more_ties, tier + (not within)
        ended = shown >= len(self.rare_ids) and tier >= len(self.tiers)
        return paging.Page(self._items(ids, ties), None if ended else paging.encode([tier, shown, within]))

    def _ranked(self, rare: list[Subject]) -> list[ObjectId]:
        """By the rarest subject shared, then the next rarest; among equals the oldest token."""
        sizes: defaultdict[tuple[datetime, ObjectId], list[float]] = defaultdict(list)
        ties = read_ties(rare)
        for subject in rare:
            for tie in ties[subject.key]:
                sizes[tie["started_at"], tie["token_id"]].append(subject.token_count)
        ranked = sorted(sizes, key=lambda token: ([*sizes[token], float("inf")], token))
        return [token_id for _, token_id in ranked if token_id != self.token_id]

    def _read_on(self, tier: int, within: str, wanted: int) -> tuple[list[ObjectId], list[Doc], str]:
        subjects = self.tiers[tier]
        # A token may have a tie to each subject, and this token's own are passed over.
        size = (wanted + 1) * min(len(subjects), TIER_STEP)
        options: Doc = {"projection": INDEXED, "batch_size": size + 1}
        page = paging.page(rows(Tie), tied_to(subjects), ORDER, within, size, **options)
        started = {tie["token_id"]: tie["started_at"] for tie in page.items}
        ties = ties_between(list(started), self.subjects)
        rarer = self.subjects[: self.subjects.index(subjects[0])]
        before = {tie["token_id"] for tie in ties if self.subject_of[tie["object_id"]] in rarer}
        ids = [id for id in started if id not in before and id != self.token_id]
        if len(ids) <= wanted:
            return ids, ties, page.cursor or ""
        return ids[:wanted], ties, paging.encode([started[ids[wanted - 1]], ids[wanted - 1]])

    def _items(self, ids: list[ObjectId], ties: list[Doc]) -> list[Doc]:
        """An object counts as listed if both tokens list it, and as quoted if either only quotes it."""
        theirs: dict[ObjectId, dict[Subject, Doc]] = {id: {} for id in ids}
        for tie in sorted(ties, key=strength):
            theirs.get(tie["token_id"], {}).setdefault(self.subject_of[tie["object_id"]], tie)
        others = (
            t for own in theirs.values() for t in own.values() if t["object_id"] not in self.mine.objects
        )
        objects = self.mine.objects | objects_by_id(others)
        tokens = tokens_by_id(ids)
        items = []
        for id, own in theirs.items():
            shared = [pair(s, self.mine.ties[s][0], own[s], objects) for s in self.subjects if s in own]
            listed = sum(each["listed"] for each in shared)
            counts = {"listed": listed, "quoted": len(shared) - listed}
            items.append({"token_id": id, "token": tokens[id], "shared": shared, **counts})
        return items


def pair(subject: Subject, mine: Doc, theirs: Doc, objects: dict[ObjectId, Doc]) -> Doc:
    """Two tokens' ties to one subject, each with the member that supplied it as `stored`."""
    return {
        "subject": subject,
        "mine": mine | {"stored": objects[mine["object_id"]]},
        "theirs": theirs | {"stored": objects[theirs["object_id"]]},
        "listed": mine["link_depth"] == theirs["link_depth"] == 0,
    }


def _split(subjects: list[Subject]) -> tuple[list[Subject], list[list[Subject]]]:
    rare: list[Subject] = []
    tiers: list[list[Subject]] = []
    ties = 0
    for subject in subjects:
        ties += subject.token_count
        if subject.token_count <= limits.RARE and ties <= limits.RARE_TIES:
            rare.append(subject)
        elif tiers and subject.token_count < TIER_STEP * tiers[-1][-1].token_count:
            tiers[-1].append(subject)
        else:
            tiers.append([subject])
    return rare, tiers


def _place(cursor: str | None) -> Place:
    match paging.decode(cursor, 3) if cursor else [0, 0, ""]:
        case [int(tier), int(shown), str(within)] if tier >= 0 and shown >= 0:
            return tier, shown, within
    raise paging.BadCursor
