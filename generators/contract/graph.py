"""A generator's answer. The planner judges its shape, so that a refusal can name the rule."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from generators.contract.objects import Account, Content, Object, Venue

MAX_CHAIN_LENGTH = 20

Link = TypeVar("Link")


@dataclass(frozen=True, slots=True, kw_only=True)
class Bundle:
    creator: Account | None = None
    venue: Venue | None = None
    content: Content | None = None
    # Why a content that quotes something has no parent bundle.
    original: Literal["unavailable", "capped"] | None = None
    ref: str = "0"
    parent_ref: str | None = None

    def objects(self) -> Iterator[Object]:
        founder = self.venue.creator if self.venue else None
        return (each for each in (self.content, self.creator, self.venue, founder) if each)


@dataclass(frozen=True, slots=True)
class Graph:
    root_ref: str
    bundles: tuple[Bundle, ...]


def chain(root: Bundle, *originals: Bundle) -> Graph:
    """The graph in which each bundle quotes the next."""
    if not originals:
        return Graph(root.ref, (root,))
    bundles = (root, *originals)
    return Graph(
        "0",
        tuple(
            replace(bundle, ref=str(place), parent_ref=str(place + 1) if place < len(originals) else None)
            for place, bundle in enumerate(bundles)
        ),
    )


async def follow(
    root: Bundle, link: Link | None, step: Callable[[Link], Awaitable[tuple[Bundle, Link | None] | None]]
) -> Graph:
    """Follow quotes from `root` to their end or to the cap.

    `link` is whatever names the original: an id or a nested reply. `step` turns it into the original's
    bundle and the next link, or into None when the provider says that the original is unavailable.
    """
    bundles = [root]
    while link is not None:
        if len(bundles) == MAX_CHAIN_LENGTH:
            bundles[-1] = replace(bundles[-1], original="capped")
            break
        found = await step(link)
        if found is None:
            bundles[-1] = replace(bundles[-1], original="unavailable")
            break
        bundle, link = found
        if any(_key(bundle) == _key(earlier) for earlier in bundles):
            break
        bundles.append(bundle)
    return chain(*bundles)


def _key(bundle: Bundle) -> str | None:
    return bundle.content.platform_key if bundle.content else None
