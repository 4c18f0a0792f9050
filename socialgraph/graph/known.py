"""What has been read for one drawing. Each method makes a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable

from bson import ObjectId

from socialgraph import reading
from socialgraph.graph import chains
from socialgraph.graph.view import MAX_TIES_A_HOP, View
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.review.groups import groups_of, matches_of_targets

_TOKEN = reading.TOKEN_BRIEF | dict.fromkeys(
    ("social_urls.target", "social_urls.status", "social_urls.raw"), True
)
_OBJECT = dict.fromkeys(("data", "mentions", "outbound_urls", "metrics_latest", "bio", "description"), False)


class Known:
    def __init__(self, view: View) -> None:
        self.view = view
        self.tokens: dict[ObjectId, Doc] = {}
        self.objects: dict[ObjectId, Doc] = {}
        self.groups: dict[ObjectId, Doc] = {}
        # By token, then by node: the ties and matches that pass the view's filters, the strongest first.
        self.reach: dict[ObjectId, dict[ObjectId, list[Doc]]] = {}
        # By token: the nodes whose `token_count` includes it, whatever the filters.
        self.counted: defaultdict[ObjectId, set[ObjectId]] = defaultdict(set)
        self.longest_chain: dict[ObjectId, int] = {}
        self.ties_cut = False

    def node_of(self, object_id: ObjectId) -> ObjectId:
        group = self.groups.get(object_id)
        return group["_id"] if group else object_id

    def members(self, node: ObjectId) -> list[ObjectId]:
        group = self.groups.get(node)
        return group["members"] if group else [node]

    def counts(self, node: ObjectId) -> Doc:
        """What holds the node's `token_count` and `listed_count`."""
        return self.groups.get(node) or self.objects[node]

    def token_count(self, node: ObjectId) -> int:
        return int(self.counts(node)["listed_count" if self.view.posts == 1 else "token_count"])

    def references(self, node: ObjectId) -> list[tuple[str, ObjectId]]:
        read = filter(None, map(self.objects.get, self.members(node)))
        return [reference for stored in read for reference in chains.references(stored)]

    def read_objects(self, refs: Iterable[Doc]) -> None:
        found = reading.objects_by_id((ref for ref in refs if ref["object_id"] not in self.objects), _OBJECT)
        self.objects |= found
        if not self.view.raw:
            groups = {group["_id"]: group for group in groups_of(found).values()}
            self.groups |= {member: group for group in groups.values() for member in group["members"]}
            firsts = [{"object": group["object"], "object_id": id} for id, group in groups.items()]
            self.objects |= reading.objects_by_id(
                (ref for ref in firsts if ref["object_id"] not in self.objects), _OBJECT
            )

    def read_referenced(self, nodes: Iterable[ObjectId]) -> None:
        self.read_objects(
            {"object": chains.KIND_OF[name], "object_id": id}
            for node in nodes
            for name, id in self.references(node)
        )

    def read_tokens(self, ids: Iterable[ObjectId]) -> None:
        """The tokens, with everything that they are tied or matched to."""
        tokens = reading.tokens_by_id((id for id in ids if id not in self.tokens), _TOKEN)
        if not tokens:
            return
        self.tokens |= tokens
        query = {"token_id": {"$in": list(tokens)}}
        ties = list(rows(Tie).find(query, limit=MAX_TIES_A_HOP, batch_size=MAX_TIES_A_HOP))
        self.ties_cut |= len(ties) == MAX_TIES_A_HOP
        matches = [] if self.view.raw else _matches(tokens)
        self.read_objects([*ties, *matches])
        for tie in ties:
            if tie["link_depth"] < self.view.posts:
                self.counted[tie["token_id"]].add(self.node_of(tie["object_id"]))
        by_token = defaultdict(list)
        for tie in sorted(ties, key=lambda tie: (tie["link_depth"], tie["object_id"])) + matches:
            if tie["object_id"] in self.objects:
                by_token[tie["token_id"]].append(tie)
        self.reach |= {id: self._passing(id, by_token[id]) for id in tokens}

    def _passing(self, token_id: ObjectId, ties: list[Doc]) -> dict[ObjectId, list[Doc]]:
        places = chains.places([tie for tie in ties if "link_depth" in tie], self.objects)
        passing: dict[ObjectId, list[Doc]] = {}
        for tie in ties:
            id = tie["object_id"]
            place = places[id] if "link_depth" in tie else 1
            if self.view.platform not in ("", self.objects[id]["platform"]):
                continue
            self.longest_chain[token_id] = max(place, self.longest_chain.get(token_id, 0))
            if place <= self.view.posts:
                passing.setdefault(self.node_of(id), []).append(tie | {"place": place})
        return passing


def _matches(tokens: dict[ObjectId, Doc]) -> list[Doc]:
    """Shaped like ties, but with no `link_depth`."""
    keyless = [
        (id, url) for id, token in tokens.items() for url in token["social_urls"] if url["status"] != "ok"
    ]
    # A bare name can be matched to one object on each platform.
    by_target = defaultdict(list)
    for match in matches_of_targets(url.get("target") for _, url in keyless):
        for target in match["targets"]:
            by_target[target].append(match)
    return [
        {"token_id": id, "object": match["object"], "object_id": match["object_id"], "entry_url": url["raw"]}
        for id, url in keyless
        for match in by_target[url.get("target")]
    ]
