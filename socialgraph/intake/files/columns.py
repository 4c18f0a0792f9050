"""What a column holds, told from its name."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

ADDRESS_LIKE = re.compile(r"0[xX][0-9a-fA-F]+::\S+|-?\d:[0-9a-fA-F]{64}|[A-Za-z0-9_+/-]{32,66}")

# Best first: a file with both `mint` and `address` means a wallet or a pool by the second.
_FIELDS = {
    "address": "mint mintaddress tokenmint tokenaddress contractaddress tokencontract tokencontractaddress "
    "contract ca smartcontract smartcontractaddress contractaddr tokenca camint mintca coinaddress "
    "basetokenaddress jettonaddress cointype address addr "
    "컨트랙트주소 컨트랙트 토큰주소 주소 token",
    "chain": "chain chainname blockchain network chainid networkid chainnetwork networkchain 체인 네트워크",
    "name": "tokenname coinname name projectname project title 토큰명 이름 token coin",
    "symbol": "tokensymbol symbol ticker tickersymbol symbolticker tokenticker coinsymbol 심볼 티커",
    "launched_at": "launchedat launched launchdate launchtime launchedon launch createdtimestamp createdat "
    "created createddate createdon createdtime creationdate creationtime deployedat 출시일 "
    "launchdatetime launchtimestamp datelaunched datecreated creationtimestamp "
    "datetime blocktime timestamp date",
    # The time of day, where the launch's column has only the date.
    "time": "launchtime createdtime creationtime time",
}
_PLATFORM_OF = {
    **{name: name for name in ("x", "telegram", "discord", "github", "youtube", "reddit", "tiktok")},
    **dict.fromkeys(("twitter", "트위터"), "x"),
    **dict.fromkeys(("tg", "텔레그램"), "telegram"),
    **dict.fromkeys(("instagram", "insta", "ig"), "instagram"),
}
_SITES = (
    "website|webpage|web|site|homepage|home|blog|medium|facebook|linkedin|forum|slack|gitter|chat|whitepaper|docs|"
    "linktree|twitch|substack|farcaster|coinmarketcap|웹사이트|홈페이지"
)
_LISTS = "urls|links|socials?|websites|sites"
_BEFORE = r"(?:official|project|token|listed|other|extensions|metadata|socials?|links|media)*"
_AFTER = (
    r"(?:urls?|links?|handle|username|user|screenname|account|profile|page|channel|group|chat|invite|server|"
    r"portal|repo|announcements?|address|com|twitter|x|media|\d)*"
)
_LINK = re.compile(rf"{_BEFORE}?({'|'.join(_PLATFORM_OF)}|{_LISTS}|{_SITES}|url|link|링크){_AFTER}")
_ZONE = re.compile(r"\(((?:UTC|GMT) ?[+-]\d\d?(?::?\d\d)?|[A-Z]{2,3}T)\)")
_NESTED = {"extensions", "info", "metadata", "attributes", "properties"}


class Link(NamedTuple):
    platform: str | None = None
    # One cell may hold several URLs.
    several: bool = False
    # Its name says only that it is a URL.
    vague: bool = False
    # Only those of its members that are named like links are links.
    nested: bool = False


class Columns(NamedTuple):
    fields: dict[str, int]
    links: tuple[tuple[int, Link], ...]
    # The time zone in the name of the launch's column.
    zone: str

    @property
    def places(self) -> list[int]:
        return [*self.fields.values(), *(place for place, _ in self.links)]


@lru_cache(maxsize=256)
def columns(names: tuple[str, ...]) -> Columns:
    keys = [_key(name) for name in names]
    fields: dict[str, int] = {}
    for field, usual in _FIELDS.items():
        places = (keys.index(key) for key in usual.split() if key in keys)
        if (place := next((each for each in places if each not in fields.values()), None)) is not None:
            fields[field] = place
    if "launched_at" not in fields:
        fields.pop("time", None)
    links = tuple((at, link) for at, name in enumerate(names) if (link := link_named(name)))
    zone = _ZONE.search(" ".join(names[fields[each]] for each in ("launched_at", "time") if each in fields))
    return Columns(fields, links, zone[1] if zone else "")


def link_named(name: str) -> Link | None:
    return _link(_key(name))


@lru_cache(maxsize=1024)
def _link(key: str) -> Link | None:
    if key in _NESTED:
        return Link(nested=True)
    if not (found := _LINK.fullmatch(key)):
        return None
    word = found[1]
    return Link(
        _PLATFORM_OF.get(word), several=bool(re.fullmatch(_LISTS, word)), vague=key in ("url", "link")
    )


def _key(name: str) -> str:
    """`Launch date (UTC)`, `launch_date` and `launchDate` are one name."""
    return re.sub(r"\(.*?\)|[\W_]|utc$", "", unicodedata.normalize("NFKC", name[:60]).casefold())
