"""What an object itself says about a token that lists it, as sentences."""

from collections.abc import Iterator, Mapping

from socialgraph.explorer import judging
from socialgraph.explorer.facts import Fact, Part, fact, named_object
from socialgraph.explorer.first_use import start_words
from socialgraph.mongo import Doc
from socialgraph.reading import LABEL_LENGTH, current_handle
from socialgraph.templatetags.browse import kind_label
from socialgraph.templatetags.display import object_url
from socialgraph.wording import span

_GONE = {"suspended": "was suspended", "not_found": "was deleted", "blocked": "was closed to us"}


def about(token: Doc, tie: Doc, stored: Doc, successors: Mapping[str, Doc]) -> Iterator[Fact]:
    yield from _gone(token, stored)
    yield from _handle(tie, stored, successors)
    yield from _age(token, stored)
    if stored["object"] != "content":
        yield _pointing(token, stored)


def misnamed(post: Doc, author: Doc, named: str) -> Fact:
    values = {"named": named, "author_id": str(author["_id"]), "author": current_handle(author)}
    wording = "The post's URL names {named}, but we never saw its author, {author}, under that handle."
    blanks: Doc = {"named": f"@{named}", "author": named_object(author)}
    return fact("wrong_author", object_url(post), values, wording, **blanks)


def handle_moved(handle: str, holder: Doc) -> Fact:
    values, page = {"handle": handle, "holder_id": str(holder["_id"])}, object_url(holder)
    wording, other = "The handle {handle} now belongs to {other}.", Part(f"another {holder['object']}", page)
    return fact("handle_moved", page, values, wording, handle=f"@{handle}", other=other)


def _gone(token: Doc, stored: Doc) -> Iterator[Fact]:
    if gone := stored["unavailable"]:
        after = judging.gone_since_launch(token, stored)
        yield fact(
            "gone",
            object_url(stored),
            {"status": gone["status"], "since": gone["since"], "after_launch": after},
            "The {noun} {gone}; we noticed {gap} {side} {start}.",
            noun=kind_label(stored),
            gone=Part(_GONE.get(gone["status"], "is unavailable"), object_url(stored)),
            gap=span(gone["since"] - token["started_at"]),
            side="after" if after else "before",
            start=start_words(token),
        )


def _handle(tie: Doc, stored: Doc, successors: Mapping[str, Doc]) -> Iterator[Fact]:
    then, current, page = tie["handle"], current_handle(stored), object_url(stored)
    if then and (other := successors.get(then.lower())):
        yield handle_moved(then, other)
    if then and current and then.lower() != current.lower():
        wording = "It was {then} when this token linked it, and is now {now}."
        values = {"then": then, "now": current}
        yield fact("renamed", page, values, wording, then=f"@{then}", now=Part(f"@{current}", page))
    elif len(held := judging.handle_keys(stored)) > 1:
        handles = Part(f"{len(held)} handles", page)
        yield fact("renamed", page, {"handles": sorted(held)}, "We have seen it under {n}.", n=handles)


def _age(token: Doc, stored: Doc) -> Iterator[Fact]:
    if made := stored.get("created_at") or stored.get("published_at"):
        gap = token["started_at"] - made
        yield fact(
            "age",
            object_url(stored),
            {"older_by_seconds": gap.total_seconds(), "launch_known": bool(token["launched_at"])},
            "The {noun} is {age} than {token}.",
            noun="account" if stored["object"] == "account" else kind_label(stored),
            age=Part(
                f"{span(gap)} {'older' if made <= token['started_at'] else 'younger'}", object_url(stored)
            ),
            token="the token" if token["launched_at"] else "our first sighting of the token",
        )


def _pointing(token: Doc, stored: Doc) -> Fact:
    sites, page = judging.sites_of(token), object_url(stored)
    address, site = judging.names_address(token, stored), judging.link_to_site(sites, stored)
    host = None if site else judging.link_to_host(sites, stored)
    if address or site:
        wording = "{profile} points back to this token's " + " and ".join(
            filter(None, (site and "site ({url})", "address" if address else None))
        )
    else:
        wording = "{profile} does not point back to this token's " + (
            "site or address" if sites else "address"
        )
        wording += ", though it links to {url} on the same host" if host else ""
    return fact(
        "points_back" if address or site else "no_pointer",
        page,
        {"address": address, "site": site, "same_host": host},
        wording + ".",
        profile=Part("Its profile" if stored["object"] == "account" else "Its description", page),
        url=(site or host or "")[:LABEL_LENGTH],
    )
