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
    piped = name == "-"
    try:
        with open(0 if piped else name, encoding="utf-8-sig", closefd=not piped) as lines:
            _write(lines, flush=not lines.seekable())
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, UnicodeDecodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "not UTF-8 text; save it as UTF-8"
        print(f"classify: {'standard input' if piped else name}: {reason}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _write(lines: Iterable[str], *, flush: bool) -> None:
    """`flush` answers each line at once, for a caller that waits before it sends the next."""
    for line in lines:
        text = line.removesuffix("\n")
        found = classify(text)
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
