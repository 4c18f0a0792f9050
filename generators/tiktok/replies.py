"""What we read of ScrapeCreators' TikTok replies. Ids that come as numbers are rounded, so none is read."""

from pydantic import BaseModel, Field

from generators.scrapecreators import Envelope


class BioLink(BaseModel):
    link: str | None = None


class User(BaseModel):
    id: str
    handle: str = Field(alias="uniqueId")
    nickname: str
    signature: str
    private: bool = Field(alias="privateAccount")
    verified: bool | None = None
    created: int | None = Field(None, alias="createTime")
    bio_link: BioLink | None = Field(None, alias="bioLink")


class UserStats(BaseModel):
    followers: int | None = Field(None, alias="followerCount")
    following: int | None = Field(None, alias="followingCount")
    hearts: int | None = Field(None, alias="heartCount")
    videos: int | None = Field(None, alias="videoCount")


class Author(BaseModel):
    """Its counts are false zeros, so only the name and the id are of use."""

    uid: str
    unique_id: str


class Statistics(BaseModel):
    play_count: int | None = None
    digg_count: int | None = None
    comment_count: int | None = None
    share_count: int | None = None
    collect_count: int | None = None


class TextExtra(BaseModel):
    user_id: str | None = None
    hashtag_name: str | None = None


class Status(BaseModel):
    is_delete: bool = False
    private_status: int = 0


class Video(BaseModel):
    milliseconds: int | None = Field(None, alias="duration")


class Music(BaseModel):
    id_str: str | None = None


class Photos(BaseModel):
    pass


class Post(BaseModel):
    aweme_id: str
    desc: str
    create_time: int
    author: Author
    statistics: Statistics
    region: str | None = None
    status: Status | None = None
    text_extra: list[TextExtra] | None = None
    video: Video | None = None
    music: Music | None = None
    image_post_info: Photos | None = None


class Sound(BaseModel):
    id_str: str
    title: str
    author: str | None = None
    duration: float | None = None
    user_count: int | None = None
    create_time: int | None = None
    is_original_sound: bool | None = None
    owner_id: str | None = None
    owner_handle: str | None = None


class ProfileReply(Envelope):
    user: User | None = None
    stats: UserStats | None = None


class PostReply(Envelope):
    aweme_detail: Post | None = None


class SoundReply(Envelope):
    music_info: Sound | None = None
