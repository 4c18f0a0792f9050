"""The rules about what an object holds and what identifies it."""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC
from typing import get_type_hints

import orjson
from pydantic import TypeAdapter, ValidationError

from generators import router
from generators.contract.objects import Account, Content, Venue
from generators.normaliser import normalise
from generators.registry import promise_of
from socialgraph.collection.planner import key_of, plan
from socialgraph.demo.simulator.world import Post
from tests.contract.cast import MADE, NORMAL_LINK, VARIANTS

_WRITERS_FIELDS = {"_id", "id", "creator_id", "venue_id", "parent_content_id"}


def promised(thing):
    return promise_of(thing.platform, thing.kind, thing.subtype)


def root(trial):
    assert trial.status == "ok", str(trial)
    return plan(trial.result.graph)[0].object


async def all_objects(bench):
    return [thing for trial in await bench.everything() for thing in trial.objects]


async def a_key_is_no_handle_and_outlasts_a_rename(bench):
    for thing in bench.cast.plain():
        if not isinstance(thing, Post):
            before = root((await bench.of(thing))[-1])
            after = root((await bench.of(bench.cast.change(thing, handle=f"{thing.handle}x")))[-1])
            lasts = before.platform_key == after.platform_key
            assert lasts != promised(before).keyed_by_address, f"R-7: {before.url}"


async def no_object_is_a_shell_however_deep_it_arrives(bench):
    cast = bench.cast
    for trial in await bench.of(*cast.plain(), *cast.chain(3)[:1] if "content" in cast.kinds else ()):
        for thing in trial.objects:
            words = [getattr(thing, name) for name in thing.text_fields if name not in ("handle", "title")]
            assert all(words), f"R-8: {thing} from {trial}"
            assert set(thing.metrics.values()) != {0}, f"R-8: {thing} from {trial}"
            time = thing.published_at if thing.kind == "content" else thing.created_at
            assert time is None or (time == MADE and time.tzinfo is UTC), f"R-8: {thing} from {trial}"


async def outbound_urls_are_normal_forms(bench):
    for trial in await bench.of(*bench.cast.plain()):
        assert NORMAL_LINK in root(trial).outbound_urls, f"R-9: {trial}"
        assert all(normalise(url) == url for each in trial.objects for url in each.outbound_urls), "R-9"


async def objects_have_exactly_the_promised_fields_and_every_promise_is_kept(bench):
    things = await all_objects(bench)
    for thing in things:
        promise = promised(thing)
        assert promise, f"R-10: nothing is promised of {thing}"
        for given, declared in ((thing.metrics, promise.metrics), (thing.data, promise.data)):
            hints = get_type_hints(declared)
            assert given.keys() == hints.keys(), f"R-10: {thing}"
            assert orjson.loads(orjson.dumps(given)) == given, f"R-10: not plain JSON in {thing}"
            assert all(_fits(given[name], hint) for name, hint in hints.items()), f"R-10: {thing}"
        assert {type(value) for value in thing.metrics.values()} <= {int, float, type(None)}, f"R-10: {thing}"
    unseen = set(bench.generator.promises) - set(map(promised, things))
    assert not unseen, f"R-10: never given, or missing from the suite's VARIANTS: {unseen}"


async def a_change_of_subtype_keeps_the_key(bench):
    cast = bench.cast
    for maker, changes in VARIANTS.get(cast.platform, ()):
        thing = getattr(cast, maker)()
        if (
            router.classify(cast.url(thing)).target
            == router.classify(cast.url(replace(thing, **changes))).target
        ):
            before = root((await bench.of(thing))[-1])
            after = root((await bench.of(cast.change(thing, **changes)))[-1])
            if promised(before).keyed_by_address == promised(after).keyed_by_address:
                assert key_of(before) == key_of(after), f"R-11: {before.subtype} to {after.subtype}"


async def no_database_id_is_set(bench):
    for thing in await all_objects(bench):
        assert type(thing) in (Account, Venue, Content), f"R-12: {type(thing)} can hold anything"
        assert _WRITERS_FIELDS.isdisjoint(thing.data), f"R-12: {thing}"


async def every_path_to_an_object_gives_the_same_object(bench):
    """Listed, nested in another, read again, and through any provider."""
    cast, versions = bench.cast, defaultdict(list)
    urls = cast.urls()
    direct = await bench.each_way(dict.fromkeys([*urls, *map(cast.url, cast.listable())]))
    found = {key_of(thing): thing for trial in direct for thing in trial.objects}
    reread = await bench.each_way(thing for thing in found.values() if promised(thing).refreshed)
    for trial in reread:
        assert [key_of(each) for each in trial.objects] == [key_of(trial.subject)], f"R-18: {trial}"
    for trial in direct + reread:
        for thing in trial.objects:
            versions[key_of(thing)].append(thing)
            assert thing == versions[key_of(thing)][0], f"R-18: {trial}"


async def rereading_never_gives_whoever_has_taken_the_name(bench):
    cast = bench.cast
    for thing in cast.plain():
        if (
            not isinstance(thing, Post)
            and not promised(known := root((await bench.of(thing))[-1])).keyed_by_address
        ):
            cast.change(thing, handle=f"{thing.handle}x")
            cast.change(thing, id=thing.id + 10_000)
            for trial in await bench.each_way([known]):
                assert all(key_of(each) == key_of(known) for each in trial.objects), f"R-7: {trial}"
                assert trial.status in ("ok", "error") and trial.cause != "crash", f"R-15: {trial}"


def _fits(value, hint):
    try:
        TypeAdapter(hint).validate_python(value, strict=True)
    except ValidationError:
        return False
    return True


CHECKS = (
    a_key_is_no_handle_and_outlasts_a_rename,
    no_object_is_a_shell_however_deep_it_arrives,
    outbound_urls_are_normal_forms,
    objects_have_exactly_the_promised_fields_and_every_promise_is_kept,
    a_change_of_subtype_keeps_the_key,
    no_database_id_is_set,
    every_path_to_an_object_gives_the_same_object,
    rereading_never_gives_whoever_has_taken_the_name,
)
