"""What two runs over the same tokens must agree on."""

from collections import Counter
from typing import Any

from pymongo.database import Database


def facts_in(database: Database[dict[str, Any]]) -> Counter[tuple[Any, ...]]:
    """Objects, links and statuses, without what differs between any two runs: ids and times."""
    keys, references = {}, {}
    for name in ("accounts", "venues", "contents"):
        for doc in database[name].find():
            keys[doc["_id"]] = name, doc["platform"], doc["platform_key"]
            references[doc["_id"]] = [
                doc.get(field) for field in ("creator_id", "venue_id", "parent_content_id")
            ]
    facts: Counter[tuple[Any, ...]] = Counter(
        (keys[id], *map(keys.get, named)) for id, named in references.items()
    )
    tokens = {}
    for token in database.tokens.find():
        tokens[token["_id"]] = token["chain"], token["address"]
        facts.update((tokens[token["_id"]], url["raw"], url["status"]) for url in token["social_urls"])
    links = database.token_links.find()
    facts.update(
        (tokens[each["token_id"]], each["entry_url"], keys[each["object_id"]], each["link_depth"])
        for each in links
    )
    return facts
