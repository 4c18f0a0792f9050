from typing import TypedDict

from generators.contract.generator import Promise


class ServerMetrics(TypedDict):
    members: int | None
    online: int | None
    boosts: int | None


class ServerData(TypedDict):
    verified: bool
    partnered: bool
    verification_level: int
    nsfw_level: int


PROMISES = (Promise("venue", "server", ServerMetrics, ServerData),)
