"""What is promised of Telegram's objects. All of it is on the public pages, so a bot token changes none."""

from typing import TypedDict

from generators.contract.generator import Promise


class AccountMetrics(TypedDict):
    monthly_users: int | None


class AccountData(TypedDict):
    bot: bool
    verified: bool


class ChannelMetrics(TypedDict):
    subscribers: int | None


class ChannelData(TypedDict):
    verified: bool
    # Telegram shows no preview of its posts on the web.
    restricted: bool


class GroupMetrics(TypedDict):
    members: int | None
    online: int | None


class GroupData(TypedDict):
    verified: bool


class InviteData(GroupData):
    # `channel` or `group`.
    leads_to: str


class PostMetrics(TypedDict):
    # Telegram rounds both above a thousand.
    views: int | None
    reactions: int | None


class PostData(TypedDict):
    signature: str | None
    forwarded_from: str | None


PROMISES = (
    Promise("account", None, AccountMetrics, AccountData, keyed_by_address=True),
    Promise("venue", "channel", ChannelMetrics, ChannelData),
    Promise("venue", "shell", ChannelMetrics, ChannelData),
    Promise("venue", "group", GroupMetrics, GroupData, keyed_by_address=True),
    Promise("venue", "invite", GroupMetrics, InviteData, keyed_by_address=True),
    Promise("content", "post", PostMetrics, PostData),
)
