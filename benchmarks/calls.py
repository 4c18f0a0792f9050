"""Provider calls and paid credits, beside looking up each token's distinct URLs one at a time."""

import asyncio
import json
from collections import Counter
from typing import Any

import uvloop

from benchmarks.rig.corpus import corpus, written
from benchmarks.rig.installation import ALL_PROVIDERS, installation
from generators import router
from generators.processor import Hop, Processor
from generators.transport.config import Config
from generators.transport.executor import Executor
from generators.transport.meter import Meter
from generators.transport.robots import Robots

SIDE_BY_SIDE = 200


def run(size: int | None = None) -> dict[str, Any]:
    tokens = corpus(size)
    urls = [url for token in tokens for url in {router.classify(text).url for text in token["urls"]} if url]
    with installation() as scratch:
        scratch.environment |= ALL_PROVIDERS
        scratch.run("import_tokens", written(tokens, scratch.folder))
        scratch.simulator(latency=0.1)
        ours = json.loads(scratch.run("collect", "--json").output)
        calls = sum(scratch.simulator(latency=0).values())
        scratch.run("check_data")
        alone = uvloop.run(_one_at_a_time(urls, Config.from_environment(scratch.environment)))
        baseline_calls = sum(scratch.simulator().values()) - calls
        unsupported = Counter(
            router.shape(url["url"])
            for token in scratch.database.tokens.find({"social_urls.status": "unsupported"})
            for url in token["social_urls"]
            if url["status"] == "unsupported"
        )
    each = 1000 / len(tokens)
    return {
        "tokens": len(tokens),
        "calls_per_1000_tokens": {"ours": round(calls * each), "baseline": round(baseline_calls * each)},
        "credits_per_1000_tokens": {
            "ours": round(ours["credits"] * each),
            "baseline": round(alone.credits * each),
        },
        "calls_ratio": round(calls / baseline_calls, 3),
        "dollars_ratio": round(ours["dollars"] / alone.dollars, 3),
        "unsupported_by_shape": dict(unsupported.most_common(12)),
    }


async def _one_at_a_time(urls: list[str], config: Config) -> Meter:
    """Every URL has generators and a robots.txt cache of its own, so nothing is shared or batched."""
    total, waiting = Meter(), iter(urls)

    async def look_up_alone() -> None:
        async with Executor(config) as executor:
            for url in waiting:
                if target := router.route(url).target:
                    executor.robots = Robots(executor.request)
                    processor = Processor(executor)
                    result = await processor.look_up(target, url, total)
                    if isinstance(result, Hop):
                        await processor.look_up(result.target, result.url, total)

    await asyncio.gather(*(look_up_alone() for _ in range(SIDE_BY_SIDE)))
    return total
