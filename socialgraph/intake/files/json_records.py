"""JSON Lines, and JSON documents of any size, one token at a time and each with its line."""

import json
import re
from collections.abc import Iterable, Iterator

from socialgraph.intake.files.columns import ADDRESS_LIKE
from socialgraph.intake.files.records import MAX_DEPTH, MAX_ROW, TOO_DEEP, TOO_LONG, BadFile, Record

# Numbers stay as they were written: a symbol may be 1.10.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)

_WRAPPERS = {"tokens", "data", "items", "results", "result", "coins", "jettons", "list", "rows", "records"}
_SPACE = re.compile(r"[\s,]*")


def of_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_ROW:
            yield Record(number, problem=TOO_LONG)
        elif text := line.strip().removeprefix("\ufeff"):  # Files joined end to end keep their marks.
            try:
                yield _record(number, DECODER.decode(text))
            except json.JSONDecodeError as error:
                yield Record(number, problem=f"not valid JSON: {error.msg} (column {error.colno})")
            except RecursionError:
                yield Record(number, problem=TOO_DEEP)


def of_document(chunks: Iterator[str]) -> Iterator[Record]:
    """A token, a list of tokens, tokens keyed by address, or an object that wraps one of these."""
    text = _Text(chunks)
    while text.peek():
        yield from _within(text, 0)


def _record(line: int, value: object) -> Record:
    if isinstance(value, str):
        return Record(line, ("address",), (value,))
    if not isinstance(value, dict):
        return Record(line, problem="expected a JSON object with chain, address and urls")
    return Record(line, tuple(value), tuple(value.values()))


def _within(text: "_Text", depth: int) -> Iterator[Record]:
    if depth > MAX_DEPTH:
        raise BadFile(f"line {text.line}: {TOO_DEEP}")
    if text.skip("["):
        while not text.skip("]"):
            yield _record(text.line, text.value())
    elif text.peek() == "{":
        yield from _members(text, depth)
    else:
        yield _record(text.line, text.value())


def _members(text: "_Text", depth: int) -> Iterator[Record]:
    line, start, wraps = text.line, text.offset, False
    own: dict[str, object] = {}
    text.skip("{")
    while not text.skip("}"):
        key = text.value()
        if not isinstance(key, str) or not text.skip(":"):
            raise BadFile(f"line {text.line}: not valid JSON: expected a name and a colon")
        if text.peek() in ("[", "{") and key.lower() in _WRAPPERS and "address" not in own:
            wraps = True
            yield from _within(text, depth + 1)
        elif text.peek() == "{" and ADDRESS_LIKE.fullmatch(key):
            wraps, at, value = True, text.line, text.value()
            yield _record(at, {"address": key} | value if isinstance(value, dict) else value)
        elif wraps:
            text.value()
        else:
            own[key] = text.value()
            if text.offset - start > MAX_ROW:
                raise BadFile(f"line {line}: {TOO_LONG}")
    if not wraps:
        yield _record(line, own)


class _Text:
    """A window on the document that always holds the whole of the next row."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._window, self._at, self._ended = chunks, "", 0, False
        self.line, self.offset = 1, 0

    def peek(self) -> str:
        """The next character that matters, or nothing at the end."""
        while True:
            self._fill()
            space = _SPACE.match(self._window, self._at)
            if not space or not space[0]:
                return self._window[self._at : self._at + 1]
            self._move(space.end())

    def skip(self, character: str) -> bool:
        if found := self.peek() == character:
            self._move(self._at + 1)
        return found

    def value(self) -> object:
        if not self.peek():
            raise BadFile(f"line {self.line}: the JSON is cut short")
        try:
            value, end = DECODER.raw_decode(self._window, self._at)
        except RecursionError:
            raise BadFile(f"line {self.line}: {TOO_DEEP}") from None
        except json.JSONDecodeError as error:
            end = len(self._window) if error.msg.startswith("Unterminated") else error.pos
            if end - self._at <= MAX_ROW:
                self._move(error.pos)
                raise BadFile(f"line {self.line}: not valid JSON: {error.msg.removesuffix(' at')}") from None
        if end - self._at > MAX_ROW:
            raise BadFile(f"line {self.line}: {TOO_LONG}")
        self._move(end)
        return value

    def _move(self, to: int) -> None:
        self.line += self._window.count("\n", self._at, to)
        self.offset += to - self._at
        self._at = to

    def _fill(self) -> None:
        if self._ended or len(self._window) - self._at > MAX_ROW + 100:
            return
        self._window, self._at = self._window[self._at :], 0
        while not self._ended and len(self._window) < 2 * MAX_ROW:
            chunk = next(self._chunks, None)
            self._ended = chunk is None
            self._window += chunk or ""
