"""Fresh random tokens in the plain import form. A few URLs are listed by many, and most by one."""

import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

_FORMS = (
    "https://x.com/n{}",
    "https://t.me/name{}",
    "https://n{}.example.com/",
    "https://x.com/a/status/1{:018}",
)


def launch(number: int, total: int) -> dict[str, Any]:
    def name() -> int:
        return int(total ** random.random()) if random.random() < 0.3 else total + random.getrandbits(40)

    return {
        "chain": "base",
        "address": f"0x{random.getrandbits(160):040x}",
        "name": f"Coin {name()}",
        "symbol": f"C{name() % 10_000}",
        "launched_at": (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=number)).isoformat(),
        "urls": [form.format(name()) for form in random.sample(_FORMS, 2)],
    }


def launches_file(folder: Path, size: int) -> Path:
    file = folder / "launches.jsonl"
    with file.open("w") as lines:
        lines.writelines(json.dumps(launch(number, size)) + "\n" for number in range(size))
    return file
