"""The corpus of real tokens, which lies beside the checkout and is not part of it."""

import json
import random
from pathlib import Path
from typing import Any

from benchmarks.rig.installation import ROOT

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
