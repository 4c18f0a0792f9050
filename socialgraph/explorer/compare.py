"""Two tokens side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from bson import ObjectId

from socialgraph.explorer.overlap import pair
from socialgraph.explorer.same_target import unresolved
from socialgraph.explorer.ties_of_token import Tied, tied
from socialgraph.intake.addresses import spellings
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.reading import object_label, objects_by_id
from socialgraph.review.groups import matches_of_targets

CHOICES = 20
COLUMNS = ("object", "object_id", "platform", "label", "tokens", "left", "right")


@dataclass(frozen=True)
class Comparison:
    # `overlap.pair`s, rarest first, where `mine` is the left token's.
    shared: list[Doc]
    # The ties, with `stored` and `subject`, that the other token has no like of.
    only_left: list[Doc]
    only_right: list[Doc]
    # Listed URLs that gave no object, whose target the other token lists too.
    unconfirmed: list[Doc]
    # {token, url, stored}: a URL that a reviewer matched to an object which the other token links.
    matched: list[Doc]

    @property
    def listed(self) -> int:
        return sum(each["listed"] for each in self.shared)

    @property
    def quoted(self) -> int:
        return len(self.shared) - self.listed

    @property
    def reviewed(self) -> bool:
        return bool(self.matched) or any(each["subject"].grouped for each in self.shared)


def compare(left: Doc, right: Doc, raw: bool = False) -> Comparison:
    a, b = tied(left["_id"], raw), tied(right["_id"], raw)
    objects = a.objects | b.objects
    both = sorted(a.ties.keys() & b.ties.keys(), key=lambda subject: (subject.token_count, subject.key))
    same = {
        target: url
        for one, other in ((right, left), (left, right))
        for target, url in unresolved(one).items()
        if any(theirs["target"] == target for theirs in other["social_urls"])
    }
    return Comparison(
        [pair(subject, a.ties[subject][0], b.ties[subject][0], objects) for subject in both],
        _only(a, b),
        _only(b, a),
        list(same.values()),
        [] if raw else [*_matched(left, b), *_matched(right, a)],
    )


def download(comparison: Comparison) -> Iterator[Doc]:
    """Each object, with how the left token and the right one link it."""
    both = ((each["subject"], {"left": each["mine"], "right": each["theirs"]}) for each in comparison.shared)
    left = ((tie["subject"], {"left": tie}) for tie in comparison.only_left)
    right = ((tie["subject"], {"right": tie}) for tie in comparison.only_right)
    for subject, ties in chain(both, left, right):
        stored = next(iter(ties.values()))["stored"]
        yield {
            "object": stored["object"],
            "object_id": stored["_id"],
            "platform": stored["platform"],
            "label": object_label(stored),
            "tokens": subject.token_count,
            **{side: "quoted" if tie["link_depth"] else "listed" for side, tie in ties.items()},
        }


def tokens_named(text: str) -> list[Doc]:
    """The token with this id, or those with this address: several chains may have it."""
    query = {"_id": ObjectId(text)} if ObjectId.is_valid(text) else {"address": {"$in": spellings(text)}}
    return list(rows(Token).find(query, limit=CHOICES))


def _only(these: Tied, others: Tied) -> list[Doc]:
    return [
        ties[0] | {"stored": these.objects[ties[0]["object_id"]], "subject": subject}
        for subject, ties in these.ties.items()
        if subject not in others.ties
    ]


def _matched(token: Doc, others: Tied) -> list[Doc]:
    urls = unresolved(token)
    linked = {member for subject in others.ties for member in subject.members}
    matches = [match for match in matches_of_targets(urls) if match["object_id"] in linked]
    objects = objects_by_id(matches)
    return [
        {"token": token, "url": urls[target], "stored": objects[match["object_id"]]}
        for match in matches
        for target in match["targets"]
        if target in urls
    ]
