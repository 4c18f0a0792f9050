"""The parts of the Data API's replies that we read. Statistics arrive as decimal strings."""

from datetime import timedelta
from typing import Annotated, Generic, Self, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class Snippet(Part):
    title: str
    description: str
    published_at: AwareDatetime


class ChannelSnippet(Snippet):
    custom_url: str | None = None
    country: str | None = None


class UploadSnippet(Snippet):
    channel_id: str
    tags: list[str] = []
    live_broadcast_content: str = "none"


class Statistics(Part):
    view_count: int | None = None
    like_count: int | None = None
    comment_count: int | None = None
    video_count: int | None = None
    subscriber_count: int | None = None
    hidden_subscriber_count: bool = False


class Details(Part):
    duration: timedelta | None = None
    item_count: int | None = None


class Status(Part):
    privacy_status: str | None = None


class Item(Part):
    id: str


class Channel(Item):
    snippet: ChannelSnippet
    statistics: Statistics = Statistics()


class Upload(Item):
    """A video or a playlist."""

    snippet: UploadSnippet
    statistics: Statistics = Statistics()
    content_details: Details = Details()
    status: Status = Status()


Whole = TypeVar("Whole", Channel, Upload)


class PageInfo(Part):
    total_results: int


class Page(Part, Generic[Whole]):
    page_info: PageInfo
    # One that is not whole stays a bare `Item`, so that it fails alone.
    items: list[Annotated[Whole | Item, Field(union_mode="left_to_right")]] = []

    @model_validator(mode="after")
    def _items_are_left_out_only_when_there_are_none(self) -> Self:
        if self.page_info.total_results and "items" not in self.model_fields_set:
            raise ValueError("results without items")
        return self


class Reason(BaseModel):
    reason: str = ""
    metadata: dict[str, str] = {}


class Error(BaseModel):
    message: str = ""
    errors: list[Reason] = []
    details: list[Reason] = []


class Failure(BaseModel):
    error: Error
