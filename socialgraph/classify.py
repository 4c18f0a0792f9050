"""The `classify` command. It needs no database, so it loads no Django."""

import argparse
import json
import os
import sys
from collections.abc import Iterable

from generators.router import classify


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="socialgraph classify",
        description="Say what each URL points to, without any call. Writes one JSON line for each line read: "
        "input, url, platform, source_type and source_key.",
    )
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="UTF-8, one URL a line (default: standard input)"
    )
    name = parser.parse_args(argv).file
    source = 0 if name == "-" else name
    try:
        with open(source, encoding="utf-8-sig", errors="replace", closefd=source != 0) as lines:
            return _write(lines, flush=not lines.seekable())
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"classify: {name}: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _write(lines: Iterable[str], *, flush: bool) -> int:
    """`flush` answers each line at once, for a caller that waits before it sends the next."""
    status = 0
    for number, line in enumerate(lines, 1):
        text = line.removesuffix("\n")
        damaged = "\ufffd" in text or "\0" in text
        if damaged:
            print(f"classify: line {number} is not UTF-8 text", file=sys.stderr)
            status = 1
        found = classify("" if damaged else text)
        row = {
            "input": text,
            "url": found.url,
            "platform": found.platform,
            "source_type": found.source_type,
            "source_key": found.source_key,
        }
        sys.stdout.write(json.dumps(row) + "\n")
        if flush:
            sys.stdout.flush()
    sys.stdout.flush()
    return status
