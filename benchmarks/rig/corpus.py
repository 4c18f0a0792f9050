"""Tokens: the corpus of real ones, which lies beside the checkout, and invented ones."""

import json
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.rig.installation import ROOT
from generators import router

CORPUS = ROOT.parent / "shared" / "corpus" / "tokens.jsonl"


def corpus(size: int | None) -> list[dict[str, Any]]:
    """All of it, or `size` consecutive tokens from a random place."""
    if not CORPUS.exists():
        raise SystemExit("This benchmark needs ../shared/corpus/tokens.jsonl.")
    with CORPUS.open(encoding="utf-8") as lines:
        tokens = [json.loads(line) for line in lines]
    start = random.randrange(max(len(tokens) - size, 1)) if size else 0
    return tokens[start : start + size] if size else tokens


def written(tokens: list[dict[str, Any]], folder: Path) -> Path:
    file = folder / "tokens.jsonl"
    file.write_text("".join(json.dumps(token) + "\n" for token in tokens))
    return file


def listing(urls: Iterable[list[str]]) -> list[dict[str, Any]]:
    """An invented token for each list of URLs."""
    return [{"chain": "base", "address": f"0x{n + 1:040x}", "urls": each} for n, each in enumerate(urls)]


def invented(size: int) -> list[dict[str, Any]]:
    """Always the same tokens. They list every kind of URL, and share some."""
    chance = random.Random(3)
    examples = [url for urls in router.examples().values() for url in urls]
    forms = ["https://x.com/acme{}", "https://t.me/acme{}", "https://site{}.example.com/"]
    forms += ["https://x.com/a/status/18000000000000{:05}", "https://www.tiktok.com/@acme{}"]
    return listing(
        [*(chance.choice(forms).format(chance.randrange(400)) for _ in range(2)), examples[n % len(examples)]]
        for n in range(size)
    )
