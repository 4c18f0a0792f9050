"""The settings that decide which calls go out, and where."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

PREFIX = "SOCIALGRAPH_"
KEYS = (
    "TWITTERAPI_KEY",
    "SCRAPECREATORS_KEY",
    "YOUTUBE_KEY",
    "GITHUB_TOKEN",
    "REDDIT_CLIENT_ID",
    "REDDIT_CLIENT_SECRET",
    "TELEGRAM_BOT_TOKEN",
    "COINGECKO_KEY",
    "JUPITER_KEY",
)


class BadSetting(ValueError):
    pass


@dataclass(frozen=True)
class Config:
    paid: bool = False
    pacing: bool = True
    upstream: str | None = None
    fxtwitter_url: str | None = None
    reddit_username: str | None = None
    reuse_seconds: float = 600
    # By the names in KEYS; one that is not set is absent.
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if self.upstream and not _is_loopback_origin(self.upstream):
            raise BadSetting(f"{PREFIX}UPSTREAM must be a loopback origin, such as http://127.0.0.1:9000")
        if not self.pacing and not self.upstream:
            raise BadSetting(f"{PREFIX}PACING=off is accepted only together with {PREFIX}UPSTREAM")
        if self.reddit_username and not re.fullmatch(r"[\w-]{3,20}", self.reddit_username, re.ASCII):
            raise BadSetting(f"{PREFIX}REDDIT_USERNAME is the name of a Reddit account, such as acme_ops")
        for name, key in self.keys.items():
            if not (key.isascii() and key.isprintable()):
                raise BadSetting(f"{PREFIX}{name} holds a character that no key has")

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Config":
        def text(name: str) -> str:
            return environ.get(PREFIX + name, "").strip()

        def switch(name: str, default: str) -> bool:
            value = text(name).lower() or default
            if value not in ("on", "off"):
                raise BadSetting(f"{PREFIX}{name} is either on or off")
            return value == "on"

        reuse = text("REUSE_SECONDS") or "600"
        if not reuse.isdecimal() or int(reuse) > 3600:
            raise BadSetting(f"{PREFIX}REUSE_SECONDS is a whole number from 0 to 3600")
        return cls(
            paid=switch("PAID", "off"),
            pacing=switch("PACING", "on"),
            upstream=text("UPSTREAM").rstrip("/") or None,
            fxtwitter_url=text("FXTWITTER_URL").rstrip("/") or None,
            reddit_username=text("REDDIT_USERNAME").lstrip("/").removeprefix("u/") or None,
            reuse_seconds=int(reuse),
            keys={name: text(name) for name in KEYS if text(name)},
        )

    def key(self, name: str) -> str:
        return self.keys.get(name, "")

    def missing(self, names: Iterable[str]) -> list[str]:
        """The full names of those settings that are not set."""
        return [PREFIX + name for name in names if name not in self.keys]


def _is_loopback_origin(origin: str) -> bool:
    try:
        parts = urlsplit(origin)
        loopback = parts.hostname == "localhost" or ip_address(parts.hostname or "").is_loopback
        return loopback and parts.scheme == "http" and not parts.path and parts.port != 0
    except ValueError:
        return False
