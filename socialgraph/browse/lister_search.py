"""For the search box: the tokens that list a text, whatever became of it."""

from generators import router
from generators.contract.results import ABSENT
from generators.platforms import PLATFORMS
from generators.router import Classified
from socialgraph import paging
from socialgraph.browse.token_list import ROW_FIELDS
from socialgraph.browse.walking import look_through
from socialgraph.collection.queue import target_id
from socialgraph.explorer.queries import bounded_count, each
from socialgraph.explorer.same_target import ORDER
from socialgraph.intake.listing import BARE
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.paging import Page

# A text without a target has no index of its own, so a page looks through this many tokens of its status.
WINDOW = 5000
_FIELDS = ROW_FIELDS | dict.fromkeys(("social_urls.target", "social_urls.history.root_id"), True)
_OF_A_URL = {f"social_urls.{name}": True for name in ("target", "url", "platform", "status", "root_id")}


def as_url(text: str) -> Classified:
    """`r/name` and `u/name` are how Reddit's names are written."""
    on_reddit = text.startswith(("r/", "u/")) and router.profile_url("reddit", text)
    return router.classify(on_reddit or text)


def listers_of(text: str, found: Classified, cursor: str | None, size: int) -> Page:
    """Earliest first. `found` is `as_url(text)`."""
    if target := target_of(text, found):
        query = {"social_urls.target": target}
        return paging.page(rows(Token), query, ORDER, cursor, size, projection=_FIELDS, hint="token_target")
    if found.url:
        return _among({"status": "unsupported", "platform": found.platform}, {"url": found.url}, cursor, size)
    if "://" in text:
        return _among({"status": "invalid", "platform": None}, {"raw": text}, cursor, size)
    return Page([], None)


def target_of(text: str, found: Classified) -> str | None:
    bare = router.bare_handle(text)
    return target_id(found.target) if found.target else BARE + bare if bare else None


def unresolved_profiles(handle: str, objects: list[Doc]) -> list[Doc]:
    """The handle's URL on each platform where its newest lister has no object, with `tokens` and `absent`.

    One that is merely unread is left out where one of `objects` already answers for it.
    """
    answered = {hit["platform"] for hit in objects if hit["exact"]}
    urls = (router.profile_url(platform, handle) for platform in PLATFORMS)
    targets = [target_id(target) for url in urls if url and (target := router.route(url).target)]
    newest: list[Doc] = [{"$sort": {path: -1 for path, _ in ORDER}}, {"$limit": 1}, {"$project": _OF_A_URL}]
    listers = each(Token, [[{"$match": {"social_urls.target": target}}, *newest] for target in targets])
    listed = (
        next(url for url in tokens[0]["social_urls"] if url["target"] == target)
        for target, tokens in zip(targets, listers, strict=True)
        if tokens
    )
    unresolved = (url | {"absent": url["status"] in ABSENT} for url in listed if not url.get("root_id"))
    return [
        url | {"tokens": bounded_count(Token, {"social_urls.target": url["target"]})}
        for url in sorted(unresolved, key=lambda url: not url["absent"])
        if url["absent"] or url["platform"] not in answered
    ]


def _among(indexed: Doc, wanted: Doc, cursor: str | None, size: int) -> Page:
    onward = paging.after(ORDER, paging.decode(cursor, len(ORDER))) if cursor else {}
    matching = {"social_urls": {"$elemMatch": indexed | wanted}}
    stretch: list[Doc] = [
        {"$match": {"social_urls": {"$elemMatch": indexed}} | onward},
        {"$sort": dict(ORDER)},
    ]
    finding: list[Doc] = [{"$match": matching}, {"$limit": size + 1}, {"$project": _FIELDS}]
    paths = tuple(path for path, _ in ORDER)
    items, edge = look_through(stretch, "token_status", WINDOW, finding, paths)
    last = items[size - 1] if len(items) > size else edge
    return Page(items[:size], paging.encode(paging.position(last, paths)) if last else None)
