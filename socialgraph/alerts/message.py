"""A notification as plain text that pings nobody, whatever service shows it."""

import os
import re
from typing import NamedTuple

import regex

from socialgraph.alerts.notifications import Part, path_of, text_of
from socialgraph.mongo import Doc

# Telegram takes 4,096 characters, title included.
MAX_BODY = 3500
_UNSEEN = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+")
_LOOK_ALIKES = str.maketrans("<>[]*`~|\\", "‹›［］∗ˋ∼∣∖")
# Where an invisible space ends a mention, a link, a mail header's encoded word or an entity.
_BREAKS = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[^\W\d])|(?<==)(?=\?)|(?<=&)(?=[\w#])")
_EMPHASIS = re.compile(r"(?<![\w@])_+")


class Message(NamedTuple):
    title: str
    body: str


def inert(text: str) -> str:
    line = _EMPHASIS.sub("＿", _UNSEEN.sub(" ", text).translate(_LOOK_ALIKES))
    return _BREAKS.sub("\N{ZERO WIDTH SPACE}", line)


def message_of(notification: Doc) -> Message:
    title, *body = notification["lines"]
    link = _link(title)
    text = "\n".join(inert(text_of(line)) for line in body)[: MAX_BODY - len(link)]
    heading = inert(text_of(title))
    return Message(heading, f"{text}\n{link}".strip() or heading)


def _link(line: list[Part]) -> str:
    origin = os.environ.get("SOCIALGRAPH_PUBLIC_URL", "").strip().rstrip("/")
    return origin + (path_of(line) or "/inbox/") if origin else ""
