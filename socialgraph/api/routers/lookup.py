from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from socialgraph.api.asking import Id, PagedView
from socialgraph.api.shapes.common import ObjectBrief, Page, Shape, TokenName
from socialgraph.browse.search import MAX_QUERY, Hits, search

router = Router(tags=["Look-up"])


class Text(PagedView):
    q: str = Field(
        min_length=1,
        max_length=MAX_QUERY,
        description="A URL in any spelling, a handle, a former handle, an address, a name or a symbol.",
    )


class Group(Shape):
    members: list[Id]
    token_count: int
    listed_count: int


class Hit(ObjectBrief):
    exact: bool = Field(description="False if its handle only starts with the text.")
    former: str | None = Field(None, description="The matching handle, if it no longer has it.")
    group: Group | None = Field(description="The approved group that it stands for.")


class Listers(Page):
    items: list[TokenName]


class Found(Shape):
    tokens: list[TokenName] = Field(description="By address, name or symbol.")
    more_tokens: bool
    objects: list[Hit]
    more_objects: bool
    listers: Listers = Field(
        description="The tokens that list this URL, earliest first. The cursor pages them."
    )


@router.get("/lookup", response=Found, summary="Look up a URL, handle, address or name")
def look_up(request: HttpRequest, asked: Query[Text]) -> Hits:
    """Reads what is stored. No provider is called."""
    return search(asked.q, asked.limit, asked.cursor, asked.raw)
