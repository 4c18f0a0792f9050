from generators.contract.errors import unreadable
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, alone
from generators.contract.objects import Object
from generators.contract.target import Target
from generators.discord.client import DISCORD, Client
from generators.discord.fields import PROMISES
from generators.transport.executor import Executor
from generators.transport.provider import Provider


class DiscordGenerator(Generator):
    platform = "discord"
    label = "Discord"
    kinds = {"discord_invite": Kind("The server", calls=1)}
    promises = PROMISES

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._client = Client(executor)
        self.providers = {DISCORD: "https://discord.gg/discord-developers"}

    def provider_for(self, source_type: str) -> Provider:
        return DISCORD

    async def generate(self, target: Target, url: str) -> Answer:
        return alone(await self._client.servers.get(target.source_key))

    async def reread(self, known: Known) -> Object | Absent:
        """Only its vanity name leads back to a server, and a dead name does not mean a dead server."""
        server = await self._client.read_server(known.handle) if known.handle else None
        if server is None or isinstance(server, Absent):
            raise unreadable("no_lasting_invite")
        if server.platform_key != known.platform_key:
            raise unreadable("handle_taken")
        return server


GENERATOR = DiscordGenerator
