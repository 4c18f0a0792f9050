"""The one search box: an address, a name, a symbol, a URL, a handle or a former handle."""

from dataclasses import dataclass

from generators import router
from socialgraph.browse.best_match import term_of
from socialgraph.browse.object_search import objects_by_handle, objects_of_url, one_for_each_group
from socialgraph.browse.token_list import ROW_FIELDS, Choice, list_tokens
from socialgraph.collection.queue import target_id
from socialgraph.folding import fold
from socialgraph.intake.addresses import spellings
from socialgraph.intake.listing import BARE
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.paging import Page, page

MAX_QUERY = 2048
_LISTER_FIELDS = ROW_FIELDS | dict.fromkeys(("social_urls.target", "social_urls.history.root_id"), True)


@dataclass(frozen=True)
class Hits:
    # By address, name or symbol.
    tokens: list[Doc]
    more_tokens: bool
    # Each may have `former`, the handle it no longer has, and `group`, the approved group it stands for.
    objects: list[Doc]
    more_objects: bool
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
        return bool(self.tokens or self.objects or self.listers.items)


def search(text: str, size: int, cursor: str | None = None, raw: bool = False) -> Hits:
    """At most `size` of each kind. The cursor pages the listers."""
    text = text.strip()[:MAX_QUERY]
    found, bare = router.classify(text), router.bare_handle(text)
    target = target_id(found.target) if found.target else BARE + bare if bare else None
    listers = _listers(target, size, cursor) if target else Page([], None)
    named = list_tokens(Choice(q=text), size=size) if text else None
    tokens = named.items if named else []

    objects = objects_of_url(found, listers.items, size) if found.target else []
    # A handle may have a dot in it, and then reads as a website too.
    if text and "/" not in text and " " not in text:
        objects += objects_by_handle(text.removeprefix("@").lower(), size + 1)
    objects = one_for_each_group(objects, raw)

    addresses = spellings(text)
    if at_address := [token for token in tokens if token["address"] in addresses]:
        only = at_address[0] if len(at_address) == 1 else None
    elif len(tokens) == size and term_of(text) in tokens[-1].get("search_terms", ()):
        only = None  # A namesake may lie beyond those that were read.
    else:
        only = _only(text, tokens, objects, listers.items)
    more_tokens = bool(named and named.cursor)
    return Hits(tokens, more_tokens, objects[:size], len(objects) > size, listers, target, only)


def _listers(target: str, size: int, cursor: str | None) -> Page:
    query, order = {"social_urls.target": target}, [("started_at", 1), ("_id", 1)]
    return page(rows(Token), query, order, cursor, size, projection=_LISTER_FIELDS, hint="token_target")


def _only(text: str, tokens: list[Doc], objects: list[Doc], listers: list[Doc]) -> Doc | None:
    term = term_of(text)
    exact = [each for each in tokens if term in (fold(each["name"]), term_of(each["symbol"]))]
    exact += [each for each in objects if each["exact"]]
    # An object's page names the tokens that list its URL, but not those that list a bare @name.
    if not exact or text.startswith("@"):
        exact += listers
    return exact[0] if len(exact) == 1 and not exact[0].get("group") else None
