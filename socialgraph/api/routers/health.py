import logging
from typing import Annotated

from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import Field

from generators.platforms import PLATFORMS
from socialgraph import flags, health
from socialgraph.api.admission import STAFF
from socialgraph.api.asking import STORABLE, AnyPlatform, AnyStatus, Body, Paging, one_of
from socialgraph.api.shapes.health import Health, UrlPage
from socialgraph.collection import budget
from socialgraph.collection.recollecting import Selection
from socialgraph.health.setup import current
from socialgraph.mongo import Doc
from socialgraph.paging import Page
from socialgraph.recollection import finding

log = logging.getLogger(__name__)
router = Router(tags=["Health"])


class Pausing(Body):
    paused: bool


class Budget(Body):
    dollars: float = Field(ge=0, le=budget.MAX_BUDGET, description="For each day.")


class UrlFilters(Paging):
    status: AnyStatus = None
    platform: AnyPlatform = None
    cause: str = Field(
        "", max_length=200, pattern=STORABLE, description="Whole, or its word before the colon."
    )


@router.get("/health", response=Health, summary="Get the state of collection")
def get_health(request: HttpRequest) -> Doc:
    return health.report()


@router.get("/health/urls", response=UrlPage, summary="List the URLs behind a figure")
def list_urls(request: HttpRequest, asked: Query[UrlFilters]) -> Page:
    """One token's URLs are never split between pages, so a page can be longer than the limit."""
    selection = Selection(
        None, [asked.status] if asked.status else [], asked.platform, cause=asked.cause or None
    )
    return finding.url_page(selection, asked.cursor, asked.limit)


@router.put("/health/platforms/{platform}", response=Health, auth=STAFF, summary="Pause or resume a platform")
def switch_platform(request: HttpRequest, platform: Annotated[str, one_of(PLATFORMS)], given: Pausing) -> Doc:
    flags.switch(flags.platform_paused(platform), given.paused, request.user.get_username())
    return health.report()


@router.put("/health/budgets/{provider}", response=Health, auth=STAFF, summary="Set a paid provider's budget")
def set_budget(request: HttpRequest, provider: str, given: Budget) -> Doc:
    known = current().providers.get(provider)
    if known is None or not known.paid:
        raise Http404
    budget.set_budget(provider, given.dollars)
    log.info("%s set the daily budget of %s to $%s", request.user.get_username(), provider, given.dollars)
    return health.report()
