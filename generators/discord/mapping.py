"""An invite as its server. Nothing of the invite itself is kept, so that all of a server's invites agree."""

from datetime import UTC, datetime, timedelta

from generators.contract.objects import Venue
from generators.contract.text import links_in
from generators.discord.fields import ServerData, ServerMetrics
from generators.discord.replies import Guild, Invite

ID_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)


def server(guild: Guild, invite: Invite) -> Venue:
    vanity = guild.vanity_url_code
    return Venue(
        platform="discord",
        platform_key=guild.id,
        subtype="server",
        url=f"https://discord.gg/{vanity}" if vanity else f"https://discord.com/channels/{guild.id}",
        handle=vanity,
        title=guild.name,
        description=guild.description,
        created_at=ID_EPOCH + timedelta(milliseconds=int(guild.id) >> 22),
        outbound_urls=links_in(guild.description),
        metrics=ServerMetrics(
            members=invite.approximate_member_count,
            online=invite.approximate_presence_count,
            boosts=guild.premium_subscription_count,
        ),
        data=ServerData(
            verified="VERIFIED" in guild.features,
            partnered="PARTNERED" in guild.features,
            verification_level=guild.verification_level,
            nsfw_level=guild.nsfw_level,
        ),
    )
