"""What we read of ScrapeCreators' Instagram replies. Others' comments and contact fields are left unread."""

from typing import Literal

from pydantic import AliasPath, BaseModel, Field

from generators.scrapecreators import Envelope


class Count(BaseModel):
    count: int | None = None


class BioLink(BaseModel):
    url: str | None = None


class User(BaseModel):
    id: str
    username: str
    full_name: str | None
    biography: str | None
    is_private: bool
    external_url: str | None = None
    bio_links: list[BioLink] | None = None
    is_verified: bool | None = None
    is_business_account: bool | None = None
    category_name: str | None = None
    edge_followed_by: Count | None = None
    edge_follow: Count | None = None
    edge_owner_to_timeline_media: Count | None = None


class Named(BaseModel):
    id: str
    username: str


class Caption(BaseModel):
    text: str = Field(validation_alias=AliasPath("node", "text"))


class Tag(BaseModel):
    user: Named | None = Field(None, validation_alias=AliasPath("node", "user"))


class Post(BaseModel):
    id: str
    shortcode: str
    typename: Literal["XDTGraphImage", "XDTGraphVideo", "XDTGraphSidecar"] = Field(alias="__typename")
    taken_at_timestamp: int
    owner: Named
    captions: list[Caption] = Field(validation_alias=AliasPath("edge_media_to_caption", "edges"))
    tags: list[Tag] | None = Field(None, validation_alias=AliasPath("edge_media_to_tagged_user", "edges"))
    coauthor_producers: list[Named] | None = None
    product_type: str | None = None
    edge_media_preview_like: Count | None = None
    edge_media_to_parent_comment: Count | None = None
    video_play_count: int | None = None
    video_view_count: int | None = None
    video_duration: float | None = None
    is_paid_partnership: bool | None = None


class ProfileReply(Envelope):
    user: User | None = Field(None, validation_alias=AliasPath("data", "user"))


class BasicProfileReply(Envelope):
    username: str | None = None


class PostReply(Envelope):
    post: Post | None = Field(None, validation_alias=AliasPath("data", "xdt_shortcode_media"))
