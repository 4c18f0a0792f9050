"""Short commands through `./run`, once set up and with the database running, beside importing Django."""

import subprocess
import sys
import time
from statistics import median
from typing import Any

from benchmarks.rig.installation import ROOT, installation


def run(size: int = 9) -> dict[str, Any]:
    commands = {
        "import_django": [sys.executable, "-c", "import django"],
        "classify": [str(ROOT / "run"), "classify"],
        "export": [str(ROOT / "run"), "export", "tokens"],
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    with installation() as scratch:
        for _ in range(size):
            for name, command in commands.items():
                started = time.perf_counter()
                subprocess.run(
                    command, input=b"x.com/acme\n", env=scratch.environment, capture_output=True, check=True
                )
                seconds[name].append(time.perf_counter() - started)
    base = median(seconds.pop("import_django"))
    return {
        name: {"seconds": round(median(each), 2), "times_import_django": round(median(each) / base, 1)}
        for name, each in seconds.items()
    }
