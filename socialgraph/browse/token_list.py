"""The token list: a choice of search, filters and sort, read a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from generators.contract.results import STATUSES
from generators.platforms import PLATFORMS
from socialgraph.browse.best_match import INDEX, best_matches, starting_with, term_of
from socialgraph.browse.walking import MOST_EARLIER, NEWEST, WINDOW, Condition, walk
from socialgraph.explorer.queries import to_the_end
from socialgraph.intake.addresses import spellings
from socialgraph.models.token import DISCOVERED, WATCHED, Token
from socialgraph.mongo import Doc, rows
from socialgraph.paging import PAGE_SIZE, Page
from socialgraph.reading import TOKEN_BRIEF

# A shorter text is tried as a name first. A longer one is not, so no name can hide another token's address.
LONG_ADDRESS = 20
ROW_FIELDS: Doc = TOKEN_BRIEF | dict.fromkeys(
    ("tracking", "signals", "social_urls.platform", "social_urls.status"), True
)


@dataclass(frozen=True)
class Choice:
    """Each part that is given narrows the list. Platform and status are asked of the same URL."""

    q: str = ""
    chain: str = ""
    platform: str = ""
    status: str = ""
    tracking: str = ""
    signal: str = ""
    # "newest", or "earlier" for the tokens that have earlier users, most first. Blank: best match, or newest.
    sort: str = ""


def list_tokens(
    choice: Choice, cursor: str | None = None, size: int = PAGE_SIZE, fields: Doc = ROW_FIELDS
) -> Page:
    """`fields` include `started_at` and `signals`. Only a missing cursor says that the list has ended."""
    conditions = list(_filters(choice))
    if choice.q.strip():
        text = _text(choice.q.strip())
        if text.index == INDEX and not choice.sort:
            return best_matches(term_of(choice.q), [each.query for each in conditions], cursor, size, fields)
        conditions.append(text)
    order = MOST_EARLIER if choice.sort == "earlier" else NEWEST
    if order == MOST_EARLIER:
        conditions.append(Condition({"signals.earlier": {"$gt": 0}}, "token_earlier", order))
    elif not any(each.order == order for each in conditions):
        conditions.append(Condition(_tracked(choice), "token_newest"))
    return walk(conditions, order, cursor, size, fields)


def all_tokens(choice: Choice, fields: Doc) -> Iterator[Doc]:
    return to_the_end(lambda cursor: list_tokens(choice, cursor, WINDOW, fields))


def chains() -> list[str]:
    return sorted(rows(Token).distinct("chain"))


def _filters(choice: Choice) -> Iterator[Condition]:
    """A leading field that is not chosen lists all its values, which MongoDB merges in order."""
    if choice.signal:
        yield Condition({"signals.flags": choice.signal}, "token_signal")
    if choice.status or choice.platform:
        url = {
            "status": choice.status or {"$in": STATUSES},
            "platform": choice.platform or {"$in": [*PLATFORMS, None]},
        }
        yield Condition({"social_urls": {"$elemMatch": url}}, "token_status")
    if choice.chain:
        yield Condition({"chain": choice.chain} | _tracked(choice), "token_chain")
    elif choice.tracking:
        yield Condition(_tracked(choice), "token_newest")


def _tracked(choice: Choice) -> Doc:
    return {"tracking": choice.tracking or {"$in": [WATCHED, DISCOVERED]}}


def _text(text: str) -> Condition:
    """By a whole address, by the start of a name or symbol, or else by the start of an address."""
    term = term_of(text)
    address = Condition({"address": {"$in": spellings(text)}}, "token_identity", None, narrow=True)
    name = Condition({"search_terms": {"$elemMatch": starting_with(term)}}, INDEX, None)
    if len(text) >= LONG_ADDRESS and _exists(address):
        return address
    if term and _exists(name):
        return name
    start = text.lower() if text[:2] in ("0x", "0X") else text
    return Condition({"address": starting_with(start)}, "token_identity", None, narrow=True)


def _exists(condition: Condition) -> bool:
    return rows(Token).find_one(condition.query, {"_id": True}, hint=condition.index) is not None
