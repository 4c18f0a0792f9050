"""A fact: a sentence for people, and the same as values for programs."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import Formatter
from typing import NamedTuple

from socialgraph.mongo import Doc
from socialgraph.reading import object_label, token_label
from socialgraph.templatetags.display import object_url, token_url


class Part(NamedTuple):
    """A piece of a sentence. Outside text is always a part by itself."""

    text: str
    link: str | None = None


@dataclass(frozen=True)
class Fact:
    kind: str
    # Plain values, with ids as strings.
    values: Doc
    parts: tuple[Part, ...]
    # The path of the page that shows it.
    evidence: str

    @property
    def sentence(self) -> str:
        return "".join(part.text for part in self.parts)

    def as_data(self) -> Doc:
        return {
            "kind": self.kind,
            "values": self.values,
            "sentence": self.sentence,
            "evidence": self.evidence,
        }


def fact(kind: str, evidence: str, values: Doc, wording: str, **blanks: Part | str) -> Fact:
    """`wording` is our own text with `{blanks}`; outside text goes only into those."""
    return Fact(kind, values, tuple(_parts(wording, blanks)), evidence)


def named_token(token: Doc) -> Part:
    return Part(token_label(token), token_url(token))


def named_object(stored: Doc) -> Part:
    return Part(object_label(stored), object_url(stored))


def _parts(wording: str, blanks: dict[str, Part | str]) -> Iterator[Part]:
    for text, name, _, _ in Formatter().parse(wording):
        if text:
            yield Part(text)
        if name:
            blank = blanks[name]
            yield blank if isinstance(blank, Part) else Part(blank)
