"""Random histories of deciding, undoing and collecting, against a model that thinks in pairs."""

from contextlib import suppress
from itertools import combinations

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.explorer.answer import token_answer
from socialgraph.explorer.overlap import Overlap
from socialgraph.models.token import Token
from socialgraph.mongo import database, rows
from socialgraph.review import checks, decisions
from socialgraph.review.groups import groups_of
from socialgraph.review.objections import Refused
from socialgraph.review.rebuilding import rebuild
from tests.support.database import empty_collections
from tests.support.review import decide, listed_account, only

COLLECTED = ("tokens", "accounts", "venues", "contents", "token_links", "metric_series", "ties")


def collected():
    return [list(database()[name].find()) for name in COLLECTED]


def explored():
    """What each token's page says, and the tokens that it overlaps with."""
    return [
        (
            [section.as_data()["facts"] for section in token_answer(token)],
            [item["token_id"] for item in Overlap(token["_id"]).page(None).items],
        )
        for token in rows(Token).find()
    ]


class History(RuleBasedStateMachine):
    def __init__(self, reviewer):
        super().__init__()
        empty_collections()
        self.reviewer = reviewer
        self.ids = [listed_account(str(key)) for key in range(4)]
        self.in_force = {}

    def unit(self, id):
        unit = {id}
        for _ in self.in_force:
            unit = unit.union(
                *(ids for verdict, ids in self.in_force.values() if verdict == "same" and ids & unit)
            )
        return frozenset(unit)

    def answers(self):
        return only() | {"stamp": None}, groups_of(self.ids), explored()

    def try_deciding(self, verdict, places):
        chosen = {self.ids[place % len(self.ids)] for place in places}
        with suppress(Refused):
            return decide(self.reviewer, verdict, chosen), chosen
        return None, chosen

    verdicts = st.sampled_from(["same", "different", "unsure"])
    places = st.sets(st.integers(0, 5), min_size=2, max_size=4)

    @rule(verdict=verdicts, places=places)
    def decide(self, verdict, places):
        before = collected()
        decision, chosen = self.try_deciding(verdict, places)
        assert collected() == before
        if decision and verdict == "same":
            self.in_force[decision] = verdict, chosen
        elif decision and verdict == "different":
            pairs = {frozenset((a, b)) for a, b in combinations(chosen, 2) if b not in self.unit(a)}
            self.in_force[decision] = verdict, {pair for pair in pairs if not self.apart(*pair)}

    def apart(self, a, b):
        pairs = (
            pair for verdict, pairs in self.in_force.values() if verdict == "different" for pair in pairs
        )
        return any(pair & self.unit(a) and pair & self.unit(b) for pair in pairs)

    @rule(verdict=verdicts, places=places)
    def decide_and_undo(self, verdict, places):
        before = self.answers(), collected()
        if decision := self.try_deciding(verdict, places)[0]:
            decisions.undo(decision, "Wrong", self.reviewer)
        assert (self.answers(), collected()) == before

    @precondition(lambda self: self.in_force)
    @rule(place=st.integers(0, 20))
    def undo_any(self, place):
        decision, before = list(self.in_force)[place % len(self.in_force)], collected()
        decisions.undo(decision, "Wrong", self.reviewer)
        del self.in_force[decision]
        assert collected() == before

    @rule(key=st.integers(0, 3))
    def recollect(self, key):
        before = self.answers()
        recollect(Selection(None, [], None), "test")
        listed_account(str(key), token=False)
        rebuild()
        assert self.answers() == before

    @precondition(lambda self: len(self.ids) < 6)
    @rule()
    def collect_another(self):
        self.ids.append(listed_account(str(len(self.ids))))
        assert only()["state"] == "open"

    @invariant()
    def groups_are_the_approvals_and_hold_no_rejected_pair(self):
        groups = groups_of(self.ids)
        for id in self.ids:
            assert set(groups[id]["members"] if id in groups else [id]) == self.unit(id)
        for verdict, pairs in self.in_force.values():
            assert verdict == "same" or not any(pair <= self.unit(min(pair)) for pair in pairs)

    @invariant()
    def tokens_overlap_exactly_where_their_accounts_are_approved_as_one(self):
        assert [len(others) for _, others in explored()] == [len(self.unit(id)) - 1 for id in self.ids]

    @invariant()
    def nothing_is_asked_once_every_pair_is_decided(self):
        if all(b in self.unit(a) or self.apart(a, b) for a, b in combinations(self.ids, 2)):
            assert only()["state"] not in ("open", "unsure")

    def teardown(self):
        assert list(checks.problems()) == []


def test_decisions_touch_no_collected_row_and_undo_restores_every_answer(reviewer):
    quick = settings(max_examples=5, stateful_step_count=16, deadline=None, derandomize=True, database=None)
    run_state_machine_as_test(lambda: History(reviewer), settings=quick)
