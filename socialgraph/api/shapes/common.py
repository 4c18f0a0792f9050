from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from socialgraph.api.asking import Id
from socialgraph.reading import object_label

Kind = Literal["account", "venue", "content"]
OwnId = Annotated[Id, Field(validation_alias="_id")]
Metrics = dict[str, int | float | None]


class Shape(BaseModel):
    """Read from a document or a dataclass. Every field is always sent, null where there is no value."""

    model_config = ConfigDict(from_attributes=True, json_schema_serialization_defaults_required=True)


class Page(Shape):
    next_cursor: str | None = Field(
        validation_alias=AliasChoices("next_cursor", "cursor"), description="Null once the list has ended."
    )


class Count(Shape):
    number: int
    exact: bool = Field(description="False if there may be more.")


class CountedPage(Page):
    total: Count


class TokenName(Shape):
    id: OwnId
    chain: str
    address: str
    name: str
    symbol: str
    launched_at: datetime | None
    first_seen_at: datetime
    started_at: datetime = Field(description="The launch, or else our first sighting. Decides who was first.")


class ObjectName(Shape):
    id: OwnId
    object: Kind
    platform: str
    platform_key: str
    label: str = Field(description="What the pages call it.")

    @model_validator(mode="before")
    @classmethod
    def _labelled(cls, stored: Any) -> Any:
        return stored | {"label": object_label(stored)}


class ObjectBrief(ObjectName):
    url: str
    token_count: int = Field(description="Distinct tokens that link it.")
    listed_count: int = Field(description="Those of them that list it, and do not only quote it.")


class Fact(Shape):
    kind: str = Field(examples=["others"])
    values: dict[str, Any] = Field(description="What the sentence says, for programs.")
    sentence: str
    evidence: str = Field(description="The path of the page that shows it.")


class Tie(Shape):
    """Of all the links between a token and an object, the first of the strongest."""

    object_id: Id
    link_depth: int = Field(description="0 if listed, 1 if reached through a quote.")
    entry_url: str
    observed_at: datetime
    handle: str | None = Field(description="The object's handle then.")
    late: str | None = Field(description="Why it can never be first: `hand_over` or `made_after_launch`.")
