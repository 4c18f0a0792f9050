from generators.contract.generator import Absent, Answer, Generator, Kind, Known, Retention, alone
from generators.contract.graph import Bundle, chain
from generators.contract.objects import Object
from generators.contract.target import Target
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.youtube.client import Client
from generators.youtube.fields import PROMISES

NO_CHANNEL = Absent("not_found", "no_such_channel")


class YouTubeGenerator(Generator):
    platform = "youtube"
    label = "YouTube"
    kinds = {
        "youtube_video": Kind("The video and its channel", calls=2),
        "youtube_channel": Kind("The channel, as an account", calls=1),
        "youtube_playlist": Kind("The playlist and its channel", calls=2),
    }
    promises = PROMISES
    retention = Retention(keep_days=30)

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._client = Client(executor)
        self.providers = {self._client.provider: "https://www.youtube.com/@youtube"}

    def provider_for(self, source_type: str) -> Provider:
        return self._client.provider

    async def generate(self, target: Target, url: str) -> Answer:
        # Before joining a batch, so that a skip does not wait for it.
        self.executor.check(self._client.provider)
        subtype = target.source_type.removeprefix("youtube_")
        if subtype == "channel":
            return alone(await self._client.channels.get(target.source_key) or NO_CHANNEL)
        upload = await self._client.uploads[subtype].get(target.source_key)
        if upload is None:
            return _no_such(subtype)
        return chain(
            Bundle(content=upload.content, creator=await self._client.channels.get(upload.channel_id))
        )

    async def reread(self, known: Known) -> Object | Absent:
        if known.subtype is None:
            return await self._client.channel_batch.get(known.platform_key) or NO_CHANNEL
        upload = await self._client.upload_batches[known.subtype].get(known.platform_key)
        return upload.content if upload else _no_such(known.subtype)


def _no_such(subtype: str) -> Absent:
    return Absent("not_found", f"no_such_{subtype}")


GENERATOR = YouTubeGenerator
