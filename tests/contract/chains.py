"""The rules about quotes, reposts, crossposts, forwards and forks."""

from generators.contract.graph import MAX_CHAIN_LENGTH
from socialgraph.collection.planner import in_order, plan


async def chains_run_from_the_quoting_post_to_the_original(bench):
    for length in (1, 2, 5):
        posts = bench.cast.chain(length)
        for trial in await bench.of(posts[0]):
            bundles = in_order(trial.result.graph)
            assert [each.content.text for each in bundles] == [post.text for post in posts], f"R-6: {trial}"
            assert {each.original for each in bundles} == {None}, f"R-6: {trial}"
            depths = [each.link_depth for each in plan(trial.result.graph) if each.object.kind == "content"]
            assert depths == [0, *[1] * (length - 1)], f"R-6: {trial}"


async def an_author_who_quotes_themself_is_linked_once_at_the_top(bench):
    cast = bench.cast
    for trial in await bench.of(cast.chain(2, author=cast.person().id, place=cast.place().id)[0]):
        links = [(each.object.kind, each.link_depth) for each in plan(trial.result.graph)]
        assert [link for link in links if link[1]] == [("content", 1)], f"R-5: {trial}"


async def a_post_that_quotes_itself_is_one_bundle(bench):
    post = bench.cast.post()
    for trial in await bench.of(bench.cast.change(post, quotes=post.id)):
        assert len(trial.result.graph.bundles) == 1, f"R-1: {trial}"


async def a_chain_that_stops_short_says_why(bench):
    broken, long = bench.cast.chain(3), bench.cast.chain(MAX_CHAIN_LENGTH + 1)
    bench.cast.change(broken[-1], state="gone")
    for post, expected in ((broken[0], (2, "unavailable")), (long[0], (MAX_CHAIN_LENGTH, "capped"))):
        for trial in await bench.of(post):
            bundles = in_order(trial.result.graph)
            assert (len(bundles), bundles[-1].original) == expected, f"R-6: {trial}"


async def has_chains(bench):
    """Whether the provider's answer shows what a post quotes. The generator is not asked: it may be wrong."""
    if "content" not in bench.cast.kinds:
        return False
    quoting = bench.cast.chain(2)[0]
    shown = (await bench.of(quoting))[-1]
    plain = (await bench.of(bench.cast.change(quoting, quotes=None)))[-1]
    return any(
        shown.replies[url].body != reply.body for url, reply in plain.replies.items() if url in shown.replies
    )


CHECKS = (
    chains_run_from_the_quoting_post_to_the_original,
    an_author_who_quotes_themself_is_linked_once_at_the_top,
    a_post_that_quotes_itself_is_one_bundle,
    a_chain_that_stops_short_says_why,
)
