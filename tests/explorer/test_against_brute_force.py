"""Random histories, with every answer worked out again from `token_links` alone."""

import random
from collections import defaultdict
from datetime import timedelta

import pytest

from socialgraph import changes
from socialgraph.explorer import chains, checks, chores, limits, periods, users
from socialgraph.explorer.answer import token_answer
from socialgraph.explorer.overlap import Overlap
from socialgraph.explorer.queries import to_the_end
from socialgraph.explorer.ranking import Ranking
from socialgraph.explorer.subjects import subject_of
from socialgraph.models.token import Token
from socialgraph.mongo import rows
from socialgraph.reading import objects_by_id
from tests.support.exploring import approve, look, post_url, posts, profile, stored
from tests.support.graphs import add_token, day, resolve

ACCOUNTS, POSTS, TOKENS = 4, 6, 24


class History:
    """Tokens arrive out of order and are redated; URLs are looked at again; handles change hands."""

    def __init__(self, db, seed):
        self.db, self.random = db, random.Random(seed)
        pick = self.random
        self.quotes = {n: pick.choice([None, *range(n)]) for n in range(POSTS)}
        # Why a post that quotes nothing stored has no original, if it quoted one.
        self.breaks = {n: (None, "unavailable", "capped")[(n + seed) % 3] for n in range(POSTS)}
        self.author = {n: str(pick.randrange(ACCOUNTS)) for n in range(POSTS)}
        self.made = {str(n): day(pick.choice([-100, -100, 10])) for n in range(ACCOUNTS)}
        urls = [*(f"https://x.com/name{n}" for n in range(ACCOUNTS)), *map(post_url, range(POSTS))]
        self.groups = []
        for number in range(TOKENS):
            listed = set(pick.choices(urls, weights=[8, 3, 1, 1, 1, 1, 1, 1, 2, 4], k=pick.randint(1, 3)))
            add_token(f"T{number}", sorted(listed), self.launch(), address=f"0x{number:040x}")
            for url in sorted(listed):
                resolve(url, self.graph(url), at=day(50 + number), follow=False)
            if pick.random() < 0.25:
                url = pick.choice(sorted(listed))
                look(url, self.graph(url, swap=pick.random() < 0.4), follow=False)
            if pick.random() < 0.2:
                add_token("", [], day(pick.randrange(40)), address=f"0x{pick.randint(0, number):040x}")
            if pick.random() < 0.5:
                changes.catch_up("explorer")
            if number == TOKENS // 2:
                self.groups = [list(db.accounts.find(limit=2))]
                approve(*(each | {"object": "account"} for each in self.groups[0]))
                chores.follow_groups()
        changes.catch_up_all()
        approve(*(each | {"object": "account"} for each in self.groups[0]))
        self.tokens = {token["_id"]: token for token in rows(Token).find()}
        self.links = list(db.token_links.find().sort([("observed_at", 1), ("_id", 1)]))
        self.objects = objects_by_id(self.links)

    def launch(self):
        return self.random.choice([None, day(5), *(day(self.random.randrange(40)) for _ in range(5))])

    def graph(self, url, swap=False):
        if "/status/" in url:
            line = self.line(int(url[-1]))
            return posts(*((f"p{n}", self.author[n]) for n in line), original=self.breaks[line[-1]])
        key = str(self.random.randrange(ACCOUNTS)) if swap else url[-1]
        return profile(key, f"name{url[-1]}", created_at=self.made[key])

    def line(self, number):
        return [] if number is None else [number, *self.line(self.quotes[number])]

    def start(self, token_id):
        return self.tokens[token_id]["started_at"]

    def unit(self, object_id, raw):
        groups = ([each["_id"] for each in group] for group in self.groups if not raw)
        return next((min(group) for group in groups if object_id in group), object_id)

    def uses(self, raw):
        """By unit and token: the least (depth, late) of its links."""
        found = defaultdict(dict)
        for link in self.links:
            made = self.objects[link["object_id"]].get("created_at")
            limit = self.start(link["token_id"]) + timedelta(days=1)
            use = link["link_depth"], link["hand_over"] or bool(made and made > limit)
            tokens = found[self.unit(link["object_id"], raw)]
            tokens[link["token_id"]] = min(use, tokens.get(link["token_id"], use))
        return found


@pytest.mark.parametrize("seed", range(4))
def test_every_answer_equals_a_brute_force_one(db, low_limits, seed):
    history = History(db, seed)
    assert db.checkpoints.count_documents({}) > 5
    for raw in (True, False):
        for check in (check_first_use, check_overlap, check_token_lists, check_ranking):
            check(history, history.uses(raw), raw)
    check_signals(history, history.uses(raw=True))
    check_chains(history)
    assert list(checks.problems()) == []


def check_first_use(history, uses, raw):
    for token_id, token in history.tokens.items():
        sections = {history.unit(s.stored["_id"], raw): s for s in token_answer(token, raw) if s.stored}
        wanted = {u for u, by in uses.items() if token_id in by and (len(by) > 1 or by[token_id][0] == 0)}
        assert sections.keys() == wanted
        for unit, section in sections.items():
            facts = {each.kind: each.values for each in section.facts}
            earlier = [use for id, use in uses[unit].items() if history.start(id) < history.start(token_id)]
            counts = [
                facts.get(f"earlier_{kind}", {}).get("tokens", 0) for kind in ("listed", "quoted", "late")
            ]
            late = sum(late for _, late in earlier)
            assert counts == [earlier.count((0, False)), earlier.count((1, False)), late]
            assert ("late" in facts) == uses[unit][token_id][1]
            listers = sorted((history.start(id), id) for id, use in uses[unit].items() if use == (0, False))
            if not listers or len(uses[unit]) == 1:
                assert not facts.keys() & {"first", "is_first"}
            elif (listers[0][0], token_id) in listers:
                assert facts["is_first"]["tied_with"] == sum(at == listers[0][0] for at, _ in listers) - 1
            else:
                assert facts["first"]["token_id"] == str(listers[0][1])


def check_overlap(history, uses, raw):
    for token_id in list(history.tokens)[::2]:
        wanted, rarest = defaultdict(lambda: [0, 0]), {}
        for by in (by for by in uses.values() if token_id in by):
            for other in by.keys() - {token_id}:
                wanted[other][max(by[other][0], by[token_id][0])] += 1
                rarest[other] = min(len(by), rarest.get(other, len(by)))
        overlap = Overlap(token_id, raw)
        items = list(to_the_end(lambda cursor: overlap.page(cursor, size=5)))  # noqa: B023
        assert sorted((i["token_id"], [i["listed"], i["quoted"]]) for i in items) == sorted(wanted.items())
        sizes = [rarest[item["token_id"]] for item in items]
        assert sizes[: len(overlap.rare_ids)] == sorted(sizes)[: len(overlap.rare_ids)]
        total = overlap.total()
        assert total.number == len(wanted) if total.exact else total.number <= len(wanted)


def check_token_lists(history, uses, raw):
    for unit, by in uses.items():
        subject = subject_of(history.objects[unit], raw)
        for show, newest in (("all", False), ("listed", True), ("quoted", False)):
            wanted = [id for id in by if by[id][0] in users.SHOWN[show]]
            wanted.sort(key=lambda id: (history.start(id), id), reverse=newest)
            items = to_the_end(lambda cursor: users.tokens_of(subject, show, newest, cursor, 5))  # noqa: B023
            assert [item["token_id"] for item in items] == wanted
            assert users.tokens_of(subject, show).total.number == len(wanted)
        for point in users.history(subject)[1][1:]:
            assert point.tokens == sum(history.start(id) <= point.at for id in by)


def check_ranking(history, uses, raw):
    for length in periods.LENGTHS:
        for period in {periods.name(length, day(number).date()) for number in (5, 20, 35)}:
            wanted = {}
            for unit, by in uses.items():
                depths = [by[id][0] for id in by if periods.name(length, history.start(id).date()) == period]
                wanted |= {unit: (len(depths), depths.count(0))} if len(depths) > 1 else {}
            items = list(to_the_end(lambda cursor: Ranking(period, raw=raw).page(cursor, 4)))  # noqa: B023
            assert sorted((i["object_id"], (i["tokens"], i["listed"])) for i in items) == sorted(
                wanted.items()
            )
            total = Ranking(period, raw=raw).page(None, 4).total
            assert total.number == len(items) if total.exact else total.number <= len(items)
            assert [i["tokens"] for i in items] == sorted((i["tokens"] for i in items), reverse=True)


def check_signals(history, uses):
    for token_id, token in history.tokens.items():
        listed = [by for by in uses.values() if by.get(token_id, (1,))[0] == 0]
        earlier = {id for by in listed for id in by if by[id] == (0, False)}
        earlier = {id for id in earlier if history.start(id) < history.start(token_id)}
        assert token.get("signals", {}).get("earlier", 0) == min(len(earlier), limits.MAX_EARLIER)


def check_chains(history):
    keys = {doc["platform_key"] for doc in history.db.contents.find()}
    for key in keys:
        post, number = stored(history.db, "content", key), int(key[1:])
        found = chains.chain_of(post)
        assert [each["platform_key"] for each in found.contents] == [f"p{n}" for n in history.line(number)]
        line = history.line(number)
        assert (found.length.number, found.end) == (len(line), history.breaks[line[-1]] or "complete")
        quoting = {each["platform_key"] for each in chains.quoting(subject_of(post)).items}
        assert quoting == keys & {f"p{n}" for n, quoted in history.quotes.items() if quoted == number}
