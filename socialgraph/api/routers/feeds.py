from typing import Annotated

from bson import ObjectId
from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import Field

from socialgraph import flags, paging
from socialgraph.api.admission import STAFF
from socialgraph.api.asking import STORABLE, Body, Id, Paging, one_of
from socialgraph.api.errors import ApiError, wrong
from socialgraph.api.shapes.feeds import Feeds, RunPage, Source
from socialgraph.feeds import overview, sources
from socialgraph.feeds.feed import BadSource
from socialgraph.feeds.registry import FEEDS
from socialgraph.models.feed import FeedRun
from socialgraph.mongo import Doc, rows

router = Router(tags=["Feeds"])

SOURCE = "/feeds/sources/{id:source_id}"


class Collecting(Body):
    collecting: bool


class GivenSource(Body):
    feed: Annotated[str, one_of(FEEDS)]
    keyword: str = Field("", pattern=STORABLE, description="What narrows the feed, or the address of a list.")


class RunFilters(Paging):
    trouble: bool = Field(False, description="Only abnormal runs, and those with a gap or a failed call.")


@router.get("/feeds", response=Feeds, summary="Get the sources and how they are doing")
def get_feeds(request: HttpRequest) -> Doc:
    return {"collecting": flags.is_on(flags.FEED_COLLECTION), "sources": overview.described_sources()}


@router.patch("/feeds", response=Feeds, auth=STAFF, summary="Switch feed collection on or off")
def switch_feeds(request: HttpRequest, given: Collecting) -> Doc:
    flags.switch(flags.FEED_COLLECTION, given.collecting, request.user.get_username())
    return get_feeds(request)


@router.post("/feeds/sources", response=Source, auth=STAFF)
def enable_source(request: HttpRequest, given: GivenSource) -> Doc:
    """Adds the source if it is new."""
    try:
        return _source(sources.enable(given.feed, given.keyword, request.user.get_username())["_id"])
    except BadSource as error:
        raise wrong("body.keyword", str(error)) from None


@router.post(f"{SOURCE}/disable", response=Source, auth=STAFF)
def disable_source(request: HttpRequest, source_id: Id) -> Doc:
    """What it brought stays."""
    source = _source(source_id)
    sources.disable(source["feed"], source["keyword"], request.user.get_username())
    return _source(source_id)


@router.post(f"{SOURCE}/runs", response={202: Source}, auth=STAFF, summary="Make a source due now")
def run_source(request: HttpRequest, source_id: Id) -> Doc:
    label = _source(source_id)["label"]
    if not sources.ask_to_run(source_id):
        raise ApiError(409, f"{label} cannot run while it or feed collection is off.")
    return _source(source_id)


@router.get(f"{SOURCE}/runs", response=RunPage)
def list_runs(request: HttpRequest, source_id: Id, asked: Query[RunFilters]) -> paging.Page:
    query: Doc = {"source_id": _source(source_id)["_id"], **({"trouble": True} if asked.trouble else {})}
    return paging.page(rows(FeedRun), query, [("_id", -1)], asked.cursor, asked.limit)


def _source(source_id: ObjectId) -> Doc:
    for source in overview.described_sources():
        if source["_id"] == source_id:
            return source
    raise Http404
