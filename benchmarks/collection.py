"""Collecting the corpus, parsed and stored, beside `minet fetch` only downloading its distinct URLs."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.rig.corpus import corpus, written
from benchmarks.rig.installation import ALL_PROVIDERS, Installation, installation, measured
from generators import router
from socialgraph.runtime.home import cache

MINET = "minet==4.2.1"
LATENCY = 0.1
THREADS = (25, 100, 200, 400)


def run(size: int | None = None) -> dict[str, Any]:
    tokens = corpus(size)
    listed = (router.classify(text) for token in tokens for text in token["urls"])
    urls = list(dict.fromkeys(each.url for each in listed if each.url and each.target))
    result: dict[str, Any] = {"tokens": len(tokens), "distinct_urls": len(urls)}
    with installation() as scratch:
        scratch.simulator(latency=LATENCY)
        minet = {threads: _minet_seconds(scratch, urls, threads) for threads in THREADS}
        result["minet_seconds_by_threads"] = {
            threads: round(seconds, 1) for threads, seconds in minet.items()
        }
        for name, settings in (("no_keys", {}), ("all_keys", ALL_PROVIDERS)):
            scratch.use_database(name)
            scratch.environment |= settings
            scratch.run("import_tokens", written(tokens, scratch.folder))
            ours = scratch.run("collect", "--json")
            scratch.run("check_data")
            report = json.loads(ours.output)
            result[name] = {
                "seconds": round(ours.seconds, 1),
                "times_minet_at_25_threads": round(minet[25] / ours.seconds, 2),
                "times_minet_at_its_best": round(min(minet.values()) / ours.seconds, 2),
                "cpu_ms_a_target": round(1000 * ours.cpu_seconds / report["look_ups"], 2),
                "peak_megabytes": round(ours.peak_megabytes),
                "left_pending": scratch.database.tokens.count_documents({"social_urls.status": "pending"}),
                "statuses": report["statuses"],
            }
    return result


def _minet_seconds(scratch: Installation, urls: list[str], threads: int) -> float:
    """The simulator is minet's proxy. It speaks plain HTTP, as it does to us."""
    file = scratch.folder / "urls.csv"
    with file.open("w", newline="") as rows:
        csv.writer(rows).writerows([["url"], *([url.replace("https://", "http://", 1)] for url in urls)])
    options = ["-t", threads, "--domain-parallelism", threads, "--throttle", 0, "--proxy", scratch.upstream]
    # One request a URL: a redirect to https would fail at this proxy and only cost it time.
    options += ["--max-redirects", 1, "--dont-save", "--silent"]
    before = sum(scratch.simulator().values())
    command = [str(part) for part in (_minet(), "fetch", "url", "-i", file, *options)]
    seconds = measured(command, keep_output=False).seconds
    if sum(scratch.simulator().values()) - before < 0.98 * len(urls):
        raise SystemExit("minet did not download the URLs from the simulator.")
    return seconds


def _minet() -> Path:
    """In an environment of its own: it is no dependency of ours."""
    folder = cache() / MINET
    if not (folder / "bin" / "minet").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", MINET], check=True, stdout=sys.stderr)
    return folder / "bin" / "minet"
