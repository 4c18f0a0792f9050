"""The answer at the top of a token's page: facts, each with its evidence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode

from bson import ObjectId

from socialgraph.explorer import judging, object_facts, same_target
from socialgraph.explorer.facts import Fact, Part, fact, named_object, named_token
from socialgraph.explorer.first_use import Use, tokens_words
from socialgraph.explorer.holders import Holders
from socialgraph.explorer.standing import END_OF_TIME, Ask, Standing, may_have_checkpoints, standings
from socialgraph.explorer.subjects import Subject, subjects_of
from socialgraph.explorer.ties_of_token import Tied, tied
from socialgraph.mongo import Doc
from socialgraph.reading import LABEL_LENGTH, object_label, objects_by_id, tokens_by_id
from socialgraph.review.groups import matches_of_targets
from socialgraph.templatetags.browse import kind_label
from socialgraph.templatetags.display import object_url
from socialgraph.wording import counted, status

_KIND_ORDER = {"account": 0, "venue": 1, "content": 2}


@dataclass(frozen=True)
class Section:
    """The facts about one object, or about one listed URL that gave none."""

    facts: list[Fact]
    stored: Doc | None = None
    listed: bool = True
    url: Doc | None = None

    @property
    def noun(self) -> str:
        return kind_label(self.stored) if self.stored else ""

    def as_data(self) -> Doc:
        data: Doc = {"listed": self.listed, "facts": [each.as_data() for each in self.facts]}
        if not self.stored:
            return data | {"raw": self.url and self.url["raw"]}
        copied = {name: self.stored[name] for name in ("object", "platform", "read_at")}
        return data | copied | {"object_id": str(self.stored["_id"]), "label": object_label(self.stored)}


def token_answer(token: Doc, raw: bool = False, known: Mapping[ObjectId, Doc] | None = None) -> list[Section]:
    """Listed objects, the most reused first; then URLs with no object; then shared objects behind a quote."""
    sections = list(_objects(token, tied(token["_id"], raw, known), raw))
    listed, quoted = ([each for each in sections if each.listed is wanted] for wanted in (True, False))
    return [*listed, *_urls(token, raw), *quoted]


def tokens_path(stored: Doc, raw: bool = False) -> str:
    return f"{object_url(stored)}{'?raw=1' if raw else ''}#tokens"


def _objects(token: Doc, mine: Tied, raw: bool) -> Iterator[Section]:
    shared = [subject for subject in mine.ties if subject.token_count > 1]
    found = _standings(shared, token["started_at"])
    firsts = tokens_by_id(each.first["token_id"] for each in found.values() if each.first)
    holders = Holders(mine.objects.values())
    misnamed = {(p["_id"], named): (p, by) for p, by, named in judging.misnamed_posts(token, mine.objects)}

    def standing(subject: Subject, at: datetime) -> Standing:
        return found.get((subject, at)) or Standing()

    def rank(subject: Subject) -> tuple[int, int]:
        return -standing(subject, token["started_at"]).listed, _KIND_ORDER[subject.object]

    for subject in sorted(mine.ties, key=rank):
        tie = mine.ties[subject][0]
        stored, listed = mine.objects[tie["object_id"]], tie["link_depth"] == 0
        if not listed and subject.token_count == 1:
            continue
        before = standing(subject, token["started_at"])
        whole = found.get((subject, END_OF_TIME), before)
        use = Use(token, tie, stored, subject, before, whole, firsts, tokens_path(stored, raw))
        facts = [
            object_facts.misnamed(post, author, named)
            for (post_id, named), (post, author) in misnamed.items()
            if post_id in subject.members
        ]
        facts += use.facts()
        for own in mine.ties[subject]:
            if own["link_depth"] == 0:
                member = mine.objects[own["object_id"]]
                said = object_facts.about(token, own, member, holders.successors(member))
                facts += (each for each in said if own is tie or each.kind in ("gone", "handle_moved"))
        if subject.grouped:
            facts.append(_approved(subject, [mine.objects[own["object_id"]] for own in mine.ties[subject]]))
        # That a link was seen long after launch qualifies the rest, so it follows them.
        yield Section(sorted(facts, key=lambda each: each.kind == "observed_late"), stored, listed)


def _standings(shared: list[Subject], started_at: datetime) -> dict[Ask, Standing]:
    """Later tokens matter only to who was first, so a famous subject's are read only if none was before."""
    small = [subject for subject in shared if not may_have_checkpoints(subject)]
    found = standings([*((s, started_at) for s in shared), *((s, END_OF_TIME) for s in small)])
    unsettled = [s for s in shared if s not in small and not found[s, started_at].first]
    return found | standings([(s, END_OF_TIME) for s in unsettled if s.grouped or s.listed_count])


def _approved(subject: Subject, linked: list[Doc]) -> Fact:
    names = {f"member{place}": named_object(member) for place, member in enumerate(linked)}
    return fact(
        "approved",
        tokens_path(linked[0]),
        {"members": list(map(str, subject.members)), "linked": [str(member["_id"]) for member in linked]},
        "A reviewer approved {members} as one, and they are counted so. This token links "
        + ", ".join(f"{{{name}}}" for name in names)
        + ".",
        members=Part(counted(len(subject.members), subject.object), tokens_path(linked[0])),
        **names,
    )


def _urls(token: Doc, raw: bool) -> Iterator[Section]:
    urls = same_target.unresolved(token)
    others = same_target.others_listing(token, list(urls))
    matches = [] if raw else matches_of_targets(urls)
    objects = objects_by_id(matches)
    subjects = subjects_of(objects)
    for target, url in urls.items():
        facts = [
            _matched(objects[match["object_id"]], subjects[match["object_id"]])
            for match in matches
            if target in match["targets"]
        ]
        if target in others:
            count, oldest = others[target]
            evidence = f"/same-target/?{urlencode({'target': target})}"
            values = {"target": target, "tokens": count.number, "exact": count.exact}
            facts.append(
                fact(
                    "unconfirmed",
                    evidence,
                    values | {"oldest_id": str(oldest["_id"]), "status": url["status"]},
                    "Unconfirmed: {url} has given no object ({status}), but {tokens} {list} the same target; "
                    "the oldest of them is {oldest}.",
                    url=url["raw"][:LABEL_LENGTH],
                    status=status(url["status"]).lower().replace("url", "URL"),
                    tokens=Part(tokens_words(count, "other"), evidence),
                    list="lists" if count.number == 1 else "list",
                    oldest=named_token(oldest),
                )
            )
        if facts:
            yield Section(facts, url=url)


def _matched(stored: Doc, subject: Subject) -> Fact:
    return fact(
        "matched",
        tokens_path(stored),
        {"object": stored["object"], "object_id": str(stored["_id"]), "tokens": subject.token_count},
        "Matched by a reviewer to {stored}, linked by {tokens}. A match is no link, and is never first.",
        stored=named_object(stored),
        tokens=Part(counted(subject.token_count, "token"), tokens_path(stored)),
    )
