"""The one search box: an address, a name, a symbol, a URL, a handle or a former handle."""

import re
from dataclasses import dataclass

from socialgraph.browse.best_match import term_of
from socialgraph.browse.lister_search import as_url, listers_of, target_of, unresolved_profiles
from socialgraph.browse.object_search import (
    handle_in,
    objects_by_handle,
    objects_by_id_number,
    objects_of_url,
    one_for_each_group,
)
from socialgraph.browse.token_list import ROW_FIELDS, Choice, list_tokens
from socialgraph.folding import fold
from socialgraph.intake.addresses import spellings
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.paging import Page

MAX_QUERY = 2048
_LIKE_AN_ADDRESS = re.compile(r"[\w:-]{32,}", re.ASCII)


@dataclass(frozen=True)
class Hits:
    # By address, name or symbol.
    tokens: list[Doc]
    more_tokens: bool
    # The text is a URL that has their address in it.
    in_url: bool
    # Each may have `former`, the handle it no longer has, and `group`, the approved group it stands for.
    objects: list[Doc]
    more_objects: bool
    # The handle's URLs that tokens list and that have no object: the `absent`, then the unread.
    unresolved: list[Doc]
    # The tokens that list this URL in any spelling, earliest first.
    listers: Page
    # Theirs, as `same_target` takes it.
    target: str | None
    # The one token or object that the text can only mean.
    only: Doc | None

    @property
    def reviewed(self) -> bool:
        return any(each["group"] for each in self.objects)

    def __bool__(self) -> bool:
        return bool(self.tokens or self.objects or self.unresolved or self.listers.items)


def search(text: str, size: int, cursor: str | None = None, raw: bool = False) -> Hits:
    """At most `size` of each kind. The cursor pages the listers."""
    text = text.strip()[:MAX_QUERY]
    found, handle = as_url(text), handle_in(text)
    listers = listers_of(text, found, cursor, size)
    named = list_tokens(Choice(q=text), size=size) if text else None
    in_url = _tokens_in(found.url, size) if found.url else []
    tokens = in_url or (named.items if named else [])

    objects = objects_of_url(found, listers.items, size) if found.target else objects_by_id_number(text)
    # A handle may have a dot in it, and then reads as a website too.
    by_handle = objects_by_handle(handle, size + 1)
    objects = one_for_each_group(objects + by_handle, raw)
    unresolved = unresolved_profiles(handle, by_handle) if handle else []

    addresses = spellings(text)
    if at_address := [token for token in tokens if token["address"] in addresses]:
        only = at_address[0] if len(at_address) == 1 else None
    elif in_url:
        only = in_url[0] if len({each["_id"] for each in (*in_url, *listers.items)}) == 1 else None
    elif len(tokens) == size and term_of(text) in tokens[-1].get("search_terms", ()):
        only = None  # A namesake may lie beyond those that were read.
    elif unresolved or (listers.cursor and not objects):
        only = None
    else:
        only = _only(text, tokens, objects, listers.items)
    return Hits(
        tokens=tokens,
        more_tokens=bool(named and named.cursor),
        in_url=bool(in_url),
        objects=objects[:size],
        more_objects=len(objects) > size,
        unresolved=unresolved,
        listers=listers,
        target=target_of(text, found),
        only=only,
    )


def _tokens_in(url: str, size: int) -> list[Doc]:
    """A token's page on a launchpad, chart or explorer has its address in the URL."""
    addresses = [address for part in _LIKE_AN_ADDRESS.findall(url) for address in spellings(part)]
    return (
        list(rows(Token).find({"address": {"$in": addresses}}, ROW_FIELDS, limit=size)) if addresses else []
    )


def _only(text: str, tokens: list[Doc], objects: list[Doc], listers: list[Doc]) -> Doc | None:
    term = term_of(text)
    exact = [each for each in tokens if term in (fold(each["name"]), term_of(each["symbol"]))]
    exact += [each for each in objects if each["exact"]]
    # An object's page names the tokens that list its URL, but not those that list a bare @name.
    if not exact or text.startswith("@"):
        exact += listers
    return exact[0] if len(exact) == 1 and not exact[0].get("group") else None
