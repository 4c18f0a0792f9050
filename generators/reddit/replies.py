"""What we read of Reddit's replies. `name` is a prefixed id everywhere but on accounts."""

from typing import Literal

from pydantic import AliasPath, BaseModel, Field, RootModel


class Token(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$", repr=False)
    expires_in: float


class Failure(BaseModel):
    error: int | str
    reason: str | None = None


class Written(BaseModel):
    """What posts and comments share. A deleted author has no id."""

    name: str
    permalink: str = Field(pattern="^/")
    created_utc: float
    author: str
    author_fullname: str | None = None
    subreddit_id: str
    subreddit_type: str
    score: int | None = None


class Post(Written):
    title: str
    selftext: str
    url: str | None
    is_self: bool
    is_reddit_media_domain: bool | None = None
    is_gallery: bool | None = None
    over_18: bool | None = None
    upvote_ratio: float | None = None
    num_comments: int | None = None
    num_crossposts: int | None = None
    removed_by_category: str | None = None
    crosspost_parent: str | None = None
    crosspost_parent_list: "list[Post] | None" = None


class Comment(Written):
    body: str
    link_id: str
    parent_id: str


class PrivateSubreddit(BaseModel):
    name: str
    display_name: str
    subreddit_type: Literal["private"]


class Subreddit(BaseModel):
    name: str
    display_name: str
    title: str
    public_description: str
    subreddit_type: str
    created_utc: float
    description: str | None = None
    subscribers: int | None = None
    over18: bool | None = None
    quarantine: bool | None = None


class Unread(BaseModel):
    """A thing whose shape has changed. It fails alone, not with its batch."""

    name: str


class Thing(BaseModel):
    data: Post | Comment | PrivateSubreddit | Subreddit | Unread = Field(union_mode="left_to_right")


class Listing(BaseModel):
    things: list[Thing] = Field(validation_alias=AliasPath("data", "children"))


class ProfilePage(BaseModel):
    title: str | None = None
    public_description: str | None = None


class User(BaseModel):
    id: str = Field(min_length=1)
    name: str
    created_utc: float
    subreddit: ProfilePage | None = None
    link_karma: int | None = None
    comment_karma: int | None = None
    total_karma: int | None = None
    is_employee: bool | None = None
    has_verified_email: bool | None = None


class SuspendedUser(BaseModel):
    is_suspended: Literal[True]


class AboutUser(BaseModel):
    data: SuspendedUser | User = Field(union_mode="left_to_right")


class Username(BaseModel):
    name: str


Usernames = RootModel[dict[str, Username]]
