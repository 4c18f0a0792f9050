"""Discord's invite route: its policy, its error table and its one call."""

from urllib.parse import quote

from generators.contract.errors import Code, ExternalFetchError, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Venue
from generators.discord import mapping
from generators.discord.replies import Failure, Invite, Limited
from generators.transport.executor import Executor
from generators.transport.provider import PRODUCT, VERSION, Provider
from generators.transport.reply import Reply
from generators.transport.sharing import Shared

UNSTATED_WAIT = 3600
DEAD_INVITES = {10006: "no_such_invite", 50270: "invite_expired"}


def judge(reply: Reply) -> None:
    if reply.status == 429:
        # Without Discord's JSON it is Cloudflare's ban on the route, which lasts long.
        limited = reply.peek(Limited)
        waits = reply.retry_after, limited.retry_after if limited else None
        stated = [wait for wait in waits if wait is not None]
        raise ExternalFetchError(Code.RATE_LIMITED, retry_after=max(stated, default=UNSTATED_WAIT))
    if reply.status == 404:
        failure = reply.peek(Failure)
        if not failure or failure.code not in DEAD_INVITES:
            raise unreadable("http_404")


DISCORD = Provider(
    name="discord",
    origin="https://discord.com",
    # The route has a hidden limit near 250 calls in ten minutes, and passing it earns a day's ban.
    pace="1/5 seconds",
    # Discord prescribes the form "DiscordBot (where, version)".
    user_agent=f"DiscordBot ({PRODUCT}, {VERSION})",
    judge=judge,
    answers=frozenset({404}),
    retries=1,
)


class Client:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.servers = Shared(self.read_server, executor.config.reuse_seconds, size=2_000)

    async def read_server(self, code: str) -> Venue | Absent:
        path = f"/api/v10/invites/{quote(code, safe='')}"
        reply = await self._executor.request(DISCORD, path, {"with_counts": "true"})
        if reply.status == 404:
            return Absent("not_found", DEAD_INVITES[reply.read(Failure).code])
        invite = reply.read(Invite)
        if invite.guild is None:
            return Absent("not_found", "invite_to_no_server")
        return mapping.server(invite.guild, invite)
