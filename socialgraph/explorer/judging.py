"""Small judgements that both the token page and the stored signals make. They read nothing."""

import re
from collections.abc import Iterator, Mapping

from bson import ObjectId

from generators import router
from socialgraph.collection.ties import GRACE
from socialgraph.mongo import Doc

# A shorter address could stand in a text by chance.
SHORTEST_ADDRESS = 16


def handle_keys(stored: Doc) -> set[str]:
    return {entry["key"] for entry in stored.get("handles", ())}


def gone_since_launch(token: Doc, stored: Doc) -> bool:
    return bool(stored["unavailable"] and stored["unavailable"]["since"] >= token["started_at"])


def made_for_launch(token: Doc, stored: Doc) -> bool:
    made, launched = stored.get("created_at"), token["launched_at"]
    return bool(stored["object"] == "account" and made and launched and abs(made - launched) <= GRACE)


def misnamed_posts(token: Doc, objects: Mapping[ObjectId, Doc]) -> Iterator[tuple[Doc, Doc, str]]:
    """The post, its author and the handle in its URL, where the author was never seen with that handle."""
    for url in token["social_urls"]:
        post = objects.get(url.get("root_id"), {})
        author = objects.get(post["creator_id"]) if post.get("creator_id") else None
        if author and (held := handle_keys(author)):
            # Most URLs name their author, and seeing that is much quicker than routing them.
            if url["url"].split("/", 3)[-1].partition("/")[0].removeprefix("@").lower() in held:
                continue
            if (named := router.named_author(url["url"])) and named not in held:
                yield post, author, named


def sites_of(token: Doc) -> list[str]:
    listed = (url for url in token["social_urls"] if url["platform"] == "website")
    return [_place(form) for url in listed for form in (url["url"], url.get("leads_to")) if form]


def names_address(token: Doc, stored: Doc) -> bool:
    address = token["address"]
    said = " ".join([stored.get("bio") or stored.get("description") or "", *stored["outbound_urls"]])
    # Hexadecimal addresses are stored in lower case; the case of others is part of them.
    return len(address) >= SHORTEST_ADDRESS and address in (said.lower() if address.islower() else said)


def link_to_site(sites: list[str], stored: Doc) -> str | None:
    """An outbound URL that is one of the sites, or a page under one."""
    for url in stored["outbound_urls"] if sites else ():
        if any(re.match(r"[/?#&]|$", _place(url)[len(s) :]) for s in sites if _place(url).startswith(s)):
            return str(url)
    return None


def link_to_host(sites: list[str], stored: Doc) -> str | None:
    """Strangers share hosts such as linktr.ee, so this is weaker than `link_to_site`."""
    return link_to_site([site.partition("/")[0] for site in sites], stored)


def _place(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.").rstrip("/")
