"""Reading the queue: strongest evidence first."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from bson import ObjectId

from generators.platforms import PLATFORMS
from socialgraph import paging
from socialgraph.models.candidate import Bookmark, Candidate, Name
from socialgraph.models.objects import MODEL_OF
from socialgraph.mongo import Doc, count_up_to, rows
from socialgraph.review import keys
from socialgraph.review.standing import OPEN, STATES

ORDER = (("rank", 1), ("_id", 1))
ANY_STATE = "all"
COUNTED = 1000


@dataclass(frozen=True)
class Filters:
    state: str = OPEN
    kind: str = ""
    platform: str = ""
    # A name of `evidence.WEIGHTS`, "none" or "boilerplate".
    evidence: str = ""
    # A whole title, or a name.
    q: str = ""

    def query(self) -> Doc:
        query: Doc = {"state": {"$in": STATES} if self.state == ANY_STATE else self.state}
        query |= {name: value for name in ("kind", "platform") if (value := getattr(self, name))}
        if self.evidence == "boilerplate":
            query["boilerplate"] = True
        elif self.evidence:
            query["evidence"] = [] if self.evidence == "none" else self.evidence
        if self.q:
            query["_id"] = {"$in": ids_called(self.q)}
        return query


EVERYTHING = Filters(ANY_STATE)


def ids_called(text: str) -> list[ObjectId]:
    """The ids that candidates with this title or name have, or would have."""
    key, spelling = keys.title_key(text)
    named = rows(Name).distinct("_id", {"name": spelling.removeprefix("@")})
    return [*named, *(keys.title_id(kind, platform, key) for kind in MODEL_OF for platform in PLATFORMS)]


def page(filters: Filters, cursor: str | None) -> paging.Page:
    return paging.page(rows(Candidate), filters.query(), ORDER, cursor)


def everything(filters: Filters) -> Iterator[Doc]:
    return rows(Candidate).find(filters.query(), sort=ORDER)


def count(filters: Filters, limit: int = COUNTED) -> int:
    return count_up_to(Candidate, filters.query(), limit)


def following(filters: Filters, place: Doc | None = None) -> Doc | None:
    """The item after one with this `rank` and `_id`. After the last comes the first, so none is lost."""
    query = filters.query()
    later = [{"$and": [query, paging.after(ORDER, [place["rank"], place["_id"]])]}] if place else []
    found = (rows(Candidate).find_one(each, {"_id": True}, sort=ORDER) for each in (*later, query))
    return next(filter(None, found), None)


def bookmark(user_id: object, candidate: Doc, filters: Filters) -> None:
    place = {"candidate_id": candidate["_id"], "rank": candidate["rank"], "filters": asdict(filters)}
    rows(Bookmark).replace_one({"_id": user_id}, place, upsert=True)


def resume(user_id: object) -> tuple[Doc, Filters] | None:
    """The item at which this reviewer stopped, or the next if it has left their list."""
    place = rows(Bookmark).find_one({"_id": user_id})
    if not place:
        return None
    filters, this = Filters(**place["filters"]), {"_id": place["candidate_id"]}
    found = rows(Candidate).find_one({"$and": [this, filters.query()]}, {"_id": True})
    found = found or following(filters, place | this)
    return (found, filters) if found else None
