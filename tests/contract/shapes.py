"""The rules about a graph's shape and a look-up's result. A failure names its rule."""

from generators import router
from generators.contract.errors import BrokenContract
from generators.contract.results import ABSENT, SKIPPED
from generators.processor import Processor
from generators.transport.executor import Executor
from generators.transport.meter import Meter
from socialgraph.collection.planner import plan
from tests.contract.bench import Trial


async def every_live_url_gives_a_graph_that_the_planner_takes(bench):
    for trial in await bench.everything():
        assert trial.status == "ok", f"R-13: {trial}"
        try:
            plan(trial.result.graph)
        except BrokenContract as broken:
            raise AssertionError(f"{broken}: {trial}") from None


async def what_is_gone_gives_no_graph(bench):
    for trial in await bench.of(*bench.cast.plain(state="gone")):
        assert (trial.status, bool(trial.cause)) == ("not_found", True), f"R-13: {trial}"


async def what_quotes_nothing_is_one_bundle(bench):
    for trial in await bench.of(*bench.cast.plain()):
        assert len(trial.result.graph.bundles) == 1, f"R-2: {trial}"


async def attempted_and_cost_say_what_was_really_called(bench):
    cast = bench.cast
    absent = [thing for state in ("gone", "private", "suspended") for thing in cast.plain(state=state)]
    examples = [url for kind in bench.generator.kinds for url in router.examples()[kind]]
    urls = [*cast.urls(), *map(cast.url, absent), *examples]
    for trial in await bench.run(Trial(url, config) for url in urls for config in bench.configs):
        assert round(trial.meter.calls) == len(trial.calls), f"R-14: {trial}"
        assert trial.status in ("ok", *ABSENT, *SKIPPED), f"R-15: {trial}"
        target = router.classify(trial.subject).target
        # A short link's hop counts as a request only.
        if not bench.generator(Executor(trial.config)).is_hop(target):
            assert trial.result.attempted == bool(trial.calls), f"R-14: {trial}"
        if trial.status == "ok":
            declared = bench.generator.kinds[target.source_type]
            assert bool(declared.calls) == bool(trial.calls), f"R-14: {trial}"


async def every_kind_has_a_route_and_no_route_gives_an_empty_key(bench):
    examples = [url for urls in router.examples().values() for url in urls]
    own = [url for url in examples if router.classify(url).platform == bench.generator.platform]
    routed = {router.classify(url).source_type for url in own}
    assert routed == set(bench.generator.kinds), "R-16: the routes' kinds are not the generator's"
    for text in (url[:end] + blank for url in own for end in range(len(url)) for blank in ("", "%20")):
        found = router.classify(text)
        assert (found.source_type == "unknown") == (not (found.source_key or "").strip()), f"R-16: {text}"


async def what_is_no_normal_form_is_our_bug(bench):
    found = router.classify(bench.cast.url(bench.cast.plain()[0]))
    async with Executor(bench.configs[1]) as executor:
        result = await Processor(executor).look_up(found.target, f" {found.url}", Meter())
    assert (result.status, result.cause) == ("error", "broken_contract:R-17"), "R-17: it passed"


CHECKS = (
    every_live_url_gives_a_graph_that_the_planner_takes,
    what_is_gone_gives_no_graph,
    what_quotes_nothing_is_one_bundle,
    attempted_and_cost_say_what_was_really_called,
    every_kind_has_a_route_and_no_route_gives_an_empty_key,
    what_is_no_normal_form_is_our_bug,
)
