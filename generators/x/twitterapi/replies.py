"""The fields that we read from twitterapi.io. It leaves out empty lists."""

from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from generators.x.times import Id, Time


class _Camel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class Link(BaseModel):
    url: str | None = None
    expanded_url: str | None = None


class Links(BaseModel):
    urls: list[Link] | None = None


class UserEntities(BaseModel):
    url: Links | None = None
    description: Links | None = None


class Bio(BaseModel):
    description: str | None = None
    entities: UserEntities | None = None


class User(_Camel):
    id: Id
    user_name: str = Field(min_length=1)
    name: str
    description: str
    created_at: Time
    # The provider's schema for a batch does not list it.
    protected: bool = False
    location: str | None = None
    url: str | None = None
    entities: UserEntities | None = None
    profile_bio: Bio | None = Field(None, alias="profile_bio")
    is_blue_verified: bool | None = None
    verified_type: str | None = None
    followers: int | None = None
    following: int | None = None
    statuses_count: int | None = None
    favourites_count: int | None = None
    media_count: int | None = None


class Unavailable(_Camel):
    unavailable: Literal[True]
    unavailable_reason: str | None = None


class Author(BaseModel):
    id: Id
    handle: str | None = Field(None, validation_alias=AliasChoices("userName", "screen_name"))


class UserMention(BaseModel):
    id_str: str | None = None
    screen_name: str | None = None


class Entities(Links):
    user_mentions: list[UserMention] | None = None


class Stub(BaseModel):
    """A nested tweet that is not whole."""

    id: Id | Literal[""] | None = None


class Tweet(_Camel):
    id: Id
    text: str
    created_at: Time
    author: Author
    entities: Entities | None = None
    in_reply_to_id: str | None = None
    is_quote: bool | None = None
    quoted_tweet: "Tweet | Stub | None" = Field(None, alias="quoted_tweet", union_mode="left_to_right")
    retweeted_tweet: "Tweet | Stub | None" = Field(None, alias="retweeted_tweet", union_mode="left_to_right")
    like_count: int | None = None
    retweet_count: int | None = None
    reply_count: int | None = None
    quote_count: int | None = None
    bookmark_count: int | None = None
    view_count: int | None = None


class Rule(BaseModel):
    name: str


class Founder(BaseModel):
    """Without an id when the account is gone."""

    id: Id | Literal[""] | None = None


class Community(BaseModel):
    id: Id
    name: str
    description: str | None = None
    # Its format is not documented.
    created_at: Time | str | None = Field(None, union_mode="left_to_right")
    join_policy: str | None = None
    is_nsfw: bool | None = None
    rules: list[Rule] | None = None
    member_count: int | None = None
    moderator_count: int | None = None
    creator: Founder | None = None


class Failure(BaseModel):
    status: Literal["error"]
    msg: str | None = None


class UserReply(BaseModel):
    data: Unavailable | User = Field(union_mode="left_to_right")


class CommunityReply(BaseModel):
    community_info: Community


class BatchReply(BaseModel):
    """Items are read one by one, so that a bad one fails alone."""

    status: Literal["success"] = "success"
    items: list[dict[str, Any]] = Field(validation_alias=AliasChoices("tweets", "users"))
