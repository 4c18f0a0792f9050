"""The `classify` command. It needs no database, so it loads no Django."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator

import webencodings

from generators.router import classify

# Far past the longest URL, so a line that is cut here is still no URL.
LONGEST_LINE = 1 << 20


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="socialgraph classify",
        description="Say what each URL points to, without any call. Writes one JSON line for each line read: "
        "input, url, platform, source_type and source_key.",
    )
    parser.add_argument(
        "file", metavar="FILE", nargs="?", default="-", help="one URL a line (default: standard input)"
    )
    name = parser.parse_args(argv).file
    source = 0 if name == "-" else name
    try:
        with open(source, "rb", closefd=source != 0) as stream:
            return _write(_lines(stream), flush=not stream.seekable())
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"classify: {name}: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _lines(stream: io.BufferedReader) -> Iterator[str]:
    text, _ = webencodings.iter_decode(iter(stream.read1, b""), "utf-8")
    line_ends, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for chunk in text:
        *whole, rest = (rest + line_ends.decode(chunk)).split("\n")
        yield from whole
        rest = rest[:LONGEST_LINE]
    if rest:
        yield rest


def _write(lines: Iterable[str], *, flush: bool) -> int:
    """`flush` answers each line at once, for a caller that waits before it sends the next."""
    status = 0
    for number, text in enumerate(lines, 1):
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
