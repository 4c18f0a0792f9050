"""The suite can fail: for each rule, a generator that breaks it and the check that names it."""

from dataclasses import replace

import pytest

from generators import router
from generators.contract.errors import ExternalFetchError, blocked
from generators.contract.generator import Absent
from generators.contract.graph import Bundle, Graph, chain
from generators.github.generator import GitHubGenerator
from generators.instagram.generator import InstagramGenerator
from generators.transport.meter import current_meter
from tests.contract import chains, failures, gaps, objects, shapes
from tests.contract.cast import WRITTEN_LINK

planned = shapes.every_live_url_gives_a_graph_that_the_planner_takes


def with_graphs(spoil, base=GitHubGenerator):
    class Broken(base):
        async def generate(self, target, url):
            answer = await super().generate(target, url)
            return spoil(*answer.bundles) if isinstance(answer, Graph) else answer

    return Broken


def with_objects(role, spoil, base=GitHubGenerator, when=lambda bundle: True):
    def spoiled(bundle):
        thing = getattr(bundle, role)
        return replace(bundle, **{role: spoil(thing)}) if thing and when(bundle) else bundle

    return with_graphs(lambda *bundles: chain(*map(spoiled, bundles)), base)


def with_nested_authors(**changes):
    return with_objects(
        "creator", lambda account: replace(account, **changes), when=lambda each: each.content
    )


def with_raw_links(content):
    object.__setattr__(content, "outbound_urls", (WRITTEN_LINK,))
    return content


def apart(top, *_):
    return chain(Bundle(creator=top.creator), Bundle(content=top.content)) if top.content else chain(top)


def with_zeros(thing):
    return replace(thing, metrics={name: value or 0 for name, value in thing.metrics.items()})


class BlockedWithoutACall(GitHubGenerator):
    async def generate(self, target, url):
        raise blocked("guessed")


class HidesItsCost(GitHubGenerator):
    async def generate(self, target, url):
        answer = await super().generate(target, url)
        current_meter().calls = 0
        return answer


class TakesFailureForAbsence(GitHubGenerator):
    async def generate(self, target, url):
        try:
            return await super().generate(target, url)
        except ExternalFetchError:
            return Absent("not_found", "no_such_thing")


class DropsAnUnreadableAuthor(GitHubGenerator):
    async def _bundle(self, work):
        try:
            return await super()._bundle(work)
        except ExternalFetchError:
            return Bundle(content=work.content)


class RereadsByName(GitHubGenerator):
    async def reread(self, known):
        return await self._client.read_account(f"/users/{known.handle}")


class HasAKindWithoutAKey(GitHubGenerator):
    kinds = GitHubGenerator.kinds | {"unknown": GitHubGenerator.kinds["github_owner"]}


BROKEN = [
    (
        "R-1",
        planned,
        with_graphs(lambda *bundles: Graph("0", (*bundles, replace(bundles[-1], ref="orphan")))),
    ),
    ("R-2", shapes.what_quotes_nothing_is_one_bundle, with_graphs(apart)),
    ("R-3", planned, with_graphs(lambda top, *_: chain(top, Bundle(creator=top.creator)))),
    ("R-4", planned, with_graphs(lambda *bundles: chain(*bundles, Bundle()))),
    ("R-5", planned, with_graphs(lambda *bundles: Graph("0", (*bundles, bundles[0])))),
    (
        "R-6",
        chains.chains_run_from_the_quoting_post_to_the_original,
        with_graphs(lambda *bundles: chain(*bundles[::-1])),
    ),
    ("R-6", chains.a_chain_that_stops_short_says_why, with_graphs(lambda *bundles: chain(*bundles[:2]))),
    ("R-7", planned, with_objects("creator", lambda each: replace(each, platform_key=""))),
    (
        "R-7",
        objects.a_key_is_no_handle_and_outlasts_a_rename,
        with_objects("creator", lambda each: replace(each, platform_key=each.handle)),
    ),
    ("R-7", objects.rereading_never_gives_whoever_has_taken_the_name, RereadsByName),
    ("R-8", objects.no_object_is_a_shell_however_deep_it_arrives, with_nested_authors(bio=None)),
    ("R-9", objects.outbound_urls_are_normal_forms, with_objects("content", with_raw_links)),
    (
        "R-10",
        objects.objects_have_exactly_the_promised_fields_and_every_promise_is_kept,
        with_objects("content", lambda each: replace(each, data={**each.data, "node_id": "leaked"})),
    ),
    ("R-10", gaps.a_missing_field_is_never_a_crash_an_absence_or_a_zero, with_objects("creator", with_zeros)),
    (
        "R-11",
        objects.a_change_of_subtype_keeps_the_key,
        with_objects(
            "content",
            lambda each: replace(each, platform_key=each.subtype + each.platform_key),
            InstagramGenerator,
        ),
    ),
    (
        "R-12",
        objects.no_database_id_is_set,
        with_objects("content", lambda each: replace(each, data={"creator_id": "65f0"})),
    ),
    ("R-13", planned, with_graphs(lambda *_: None)),
    ("R-14", shapes.attempted_and_cost_say_what_was_really_called, BlockedWithoutACall),
    ("R-14", shapes.attempted_and_cost_say_what_was_really_called, HidesItsCost),
    ("R-15", failures.a_failed_call_is_an_error_or_changes_nothing, TakesFailureForAbsence),
    ("R-15", failures.a_failed_call_is_an_error_or_changes_nothing, DropsAnUnreadableAuthor),
    ("R-16", shapes.every_kind_has_a_route_and_no_route_gives_an_empty_key, HasAKindWithoutAKey),
    ("R-18", objects.every_path_to_an_object_gives_the_same_object, with_nested_authors(name="Another")),
]


@pytest.mark.parametrize(("rule", "check", "generator"), BROKEN)
def test_a_broken_generator_is_caught_under_its_rule(hold, rule, check, generator):
    with pytest.raises(AssertionError, match=rf"{rule}\b"):
        hold(generator, check)


def test_a_router_that_lets_any_text_reach_a_generator_is_caught(hold, monkeypatch):
    """No generator can break R-17 alone: the processor stands before it."""
    monkeypatch.setattr(router, "route", router.classify)
    with pytest.raises(AssertionError, match="R-17"):
        hold(GitHubGenerator, shapes.what_is_no_normal_form_is_our_bug)
