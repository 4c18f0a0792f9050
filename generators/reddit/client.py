"""Reddit's calls. Posts, comments and subreddits go a hundred at a time through `/api/info`."""

from urllib.parse import quote

from generators.contract.absences import NO_SUCH_ACCOUNT, SUSPENDED
from generators.contract.errors import Code, ExternalFetchError, blocked, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account, Venue
from generators.profiles import Profiles
from generators.reddit import mapping, replies
from generators.reddit.oauth import API, Session
from generators.transport.executor import Executor
from generators.transport.reply import Reply
from generators.transport.sharing import Batched, Shared

NO_SUBREDDIT = Absent("not_found", "no_such_subreddit")

Written = replies.Post | replies.Comment
Item = Written | replies.PrivateSubreddit | replies.Subreddit | replies.Unread
Place = Venue | replies.PrivateSubreddit


class Client:
    def __init__(self, executor: Executor) -> None:
        seconds = executor.config.reuse_seconds
        self.session = Session(executor)
        self.profiles = Profiles(self._user, self._name_of, seconds)
        self._by_id: Batched[str, Item] = Batched(self._info_by_id, API.batch)
        self._by_name: Batched[str, Item] = Batched(self._info_by_name, API.batch)
        self._places = Shared(self._place, seconds)

    async def written(self, key: str) -> Written | None:
        item = await self._by_id.get(key)
        if item is None or isinstance(item, Written):
            return item
        raise unreadable("changed_shape")

    async def venue_of(self, written: Written) -> Venue | None:
        """None on a user's profile, which is no venue, and where the subreddit is gone or private."""
        place = None if written.subreddit_type == "user" else await self._places.get(written.subreddit_id)
        return place if isinstance(place, Venue) else None

    async def subreddit_named(self, name: str) -> Venue | Absent:
        item = await self._by_name.get(name)
        if item is None:
            return await self._about(name)
        place = _as_place(item)
        self._places.put(item.name, place)
        return _open(place)

    async def subreddit(self, key: str, name: str | None) -> Venue | Absent:
        if place := await self._places.get(key):
            return _open(place)
        found = await self._about(name) if name else NO_SUBREDDIT
        return NO_SUBREDDIT if isinstance(found, Venue) and found.platform_key != key else found

    async def _place(self, key: str) -> Place | None:
        item = await self._by_id.get(key)
        return _as_place(item) if item else None

    async def _about(self, name: str) -> Venue | Absent:
        """A batch leaves a subreddit out without saying why, and this call says."""
        reply = await self.session.get(API, f"/r/{quote(name, safe='')}/about")
        if "/subreddits/search" in (reply.location or ""):
            return NO_SUBREDDIT
        if missing := _missing(reply):
            return Absent("suspended", "subreddit_banned") if missing.reason == "banned" else NO_SUBREDDIT
        return _open(_as_place(reply.read(replies.Thing).data))

    async def _user(self, name: str) -> Account | Absent:
        reply = await self.session.get(API, f"/user/{quote(name, safe='')}/about")
        if _missing(reply):
            return NO_SUCH_ACCOUNT
        user = reply.read(replies.AboutUser).data
        if isinstance(user, replies.SuspendedUser):
            return SUSPENDED
        return mapping.account(user)

    async def _name_of(self, key: str) -> str | Absent:
        reply = await self.session.get(API, "/api/user_data_by_account_ids", {"ids": key})
        user = None if _missing(reply) else reply.read(replies.Usernames).root.get(key)
        return user.name if user else NO_SUCH_ACCOUNT

    async def _info_by_id(self, keys: list[str]) -> dict[str, Item]:
        return {item.name: item for item in await self._info("id", keys)}

    async def _info_by_name(self, names: list[str]) -> dict[str, Item]:
        items = await self._info("sr_name", names)
        named = (each for each in items if isinstance(each, replies.Subreddit | replies.PrivateSubreddit))
        return {item.display_name.lower(): item for item in named}

    async def _info(self, parameter: str, values: list[str]) -> list[Item]:
        try:
            reply = await self.session.get(API, "/api/info", {parameter: ",".join(values)})
        except ExternalFetchError as error:
            # A refusal of the whole batch is no word on any one thing in it.
            if error.code is Code.TARGET_BLOCKED and len(values) > 1:
                raise unreadable("batch_refused") from None
            raise
        return [thing.data for thing in reply.read(replies.Listing).things]


def _missing(reply: Reply) -> replies.Failure | None:
    return reply.read(replies.Failure) if reply.status == 404 else None


def _as_place(item: Item) -> Place:
    if isinstance(item, replies.PrivateSubreddit):
        return item
    if isinstance(item, replies.Subreddit):
        return mapping.venue(item)
    raise unreadable("changed_shape")


def _open(place: Place) -> Venue:
    if not isinstance(place, Venue):
        raise blocked("private_subreddit")
    return place
