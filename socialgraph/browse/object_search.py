"""Accounts, venues and contents for the search box. Each hit says whether it is `exact`."""

from collections.abc import Iterator

from generators import router
from generators.router import Classified
from socialgraph.browse.best_match import starting_with
from socialgraph.collection.queue import target_id
from socialgraph.models.objects import MODEL_OF
from socialgraph.mongo import Doc, rows
from socialgraph.review.groups import groups_of

_WITH_HANDLES = ("account", "venue")
_SHORTEST_ID = 5
# What a source type names, by its handle or else its key. The key of any other type is no object's.
_KINDS_NAMED = {
    "github_owner": ("account",),
    "instagram_profile": ("account",),
    "reddit_subreddit": ("venue",),
    "reddit_user": ("account",),
    "telegram_chat": ("account", "venue"),
    "tiktok_post": ("content",),
    "tiktok_profile": ("account",),
    "website_page": ("content",),
    "x_community": ("venue",),
    "x_profile": ("account",),
    "x_tweet": ("content",),
    "youtube_channel": ("account",),
    "youtube_playlist": ("content",),
    "youtube_video": ("content",),
}


def handle_in(text: str) -> str:
    """Empty if the text cannot be a handle, or the start of one."""
    return "" if "/" in text or " " in text else text.removeprefix("@").lower()


def objects_by_handle(prefix: str, size: int) -> list[Doc]:
    """Those that have or had a handle that starts so: exact ones first, then the most linked."""
    hits = all_by_handle(prefix, size)
    return sorted(hits, key=lambda hit: (not hit["exact"], bool(hit["former"]), -hit["token_count"]))


def all_by_handle(prefix: str, most_of_a_kind: int = 0) -> Iterator[Doc]:
    query = {"handles": {"$elemMatch": {"key": starting_with(prefix)}}}
    for kind in _WITH_HANDLES if prefix else ():
        for stored in rows(MODEL_OF[kind]).find(query, limit=most_of_a_kind, hint=f"{kind}_handle"):
            yield _by_handle(stored | {"object": kind}, prefix)


def objects_by_id_number(text: str) -> list[Doc]:
    """A short number is more likely a token's name than a platform's id."""
    if not (text.isdecimal() and len(text) >= _SHORTEST_ID):
        return []
    return [
        stored | {"object": kind, "exact": True}
        for kind, model in MODEL_OF.items()
        for stored in rows(model).find({"platform_key": text})
    ]


def objects_of_url(found: Classified, listers: list[Doc], size: int) -> list[Doc]:
    """What it gave the tokens that list it, and what its id or handle names even if nobody lists it."""
    assert found.target
    target, handle = target_id(found.target), router.handle_of(found.target)
    urls = (url for token in listers for url in token["social_urls"] if url["target"] == target)
    roots = {entry["root_id"] for url in urls for entry in url.get("history", ()) if entry["root_id"]}
    named = _KINDS_NAMED.get(found.source_type, ())
    hits = []
    for kind, model in MODEL_OF.items():
        ways: list[Doc] = [{"_id": {"$in": list(roots)}}]
        if kind in named and handle:
            ways.append({"handles.key": handle, "platform": found.platform})
        elif kind in named and not roots:
            # `id:12` names the account with that id.
            key = found.target.source_key
            ways.append({"platform_key": {"$in": [key, key.removeprefix("id:")]}, "platform": found.platform})
        for stored in rows(model).find({"$or": ways}, limit=size + 1):
            hit = stored | {"object": kind}
            hits.append((_by_handle(hit, handle) if handle else hit) | {"exact": True})
    return hits


def one_for_each_group(hits: list[Doc], raw: bool) -> list[Doc]:
    """The first hit of an approved group stands for it, and gains `group`."""
    groups = {} if raw else groups_of(hit["_id"] for hit in hits)
    kept: dict[object, Doc] = {}
    for hit in hits:
        group = groups.get(hit["_id"])
        kept.setdefault(("group", group["_id"]) if group else hit["_id"], hit | {"group": group})
    return list(kept.values())


def _by_handle(stored: Doc, prefix: str) -> Doc:
    handles = stored.get("handles", [])
    matching = (held for held in handles if held["key"].startswith(prefix))
    held = min(matching, key=lambda held: held["key"], default=None)
    former = held["handle"] if held and held["key"] != handles[-1]["key"] else None
    return stored | {"exact": bool(held and held["key"] == prefix), "former": former}
