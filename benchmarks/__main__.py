"""`./run bench [NAME ...]` runs the named benchmarks, or all, and prints one JSON line for each."""

import argparse
import json
from importlib import import_module
from pathlib import Path

NAMES = sorted(file.stem for file in Path(__file__).parent.glob("*.py") if not file.stem.startswith("_"))

parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--size", type=int, help="tokens, in place of each benchmark's own number")
options = parser.parse_args()
if unknown := set(options.names) - set(NAMES):
    parser.error(f"there is no benchmark {', '.join(unknown)}")
for name in options.names or NAMES:
    run = import_module(f"benchmarks.{name}").run
    print(json.dumps({"benchmark": name, **(run(options.size) if options.size else run())}), flush=True)
