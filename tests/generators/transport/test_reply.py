import pytest
from pydantic import RootModel

from generators.transport.reply import from_json

Texts = RootModel[list[str]]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (rb"gm \ud83d", "gm \ufffd"),
        (rb"\uDE80 gm", "\ufffd gm"),
        (rb"\ud83d\ud83d\ude80\ude80", "\ufffd🚀\ufffd"),
        (rb"\\ud83d \\\ud83d", "\\ud83d \\\ufffd"),
    ],
)
def test_half_an_emoji_is_replaced_and_nothing_else(written, text):
    assert from_json(Texts, b'["%s"]' % written).root == [text]


@pytest.mark.parametrize("body", [b"", b"{}", rb'["\ud83d", 7]', rb'["\ud83d'])
def test_anything_else_that_does_not_fit_is_refused(body):
    assert from_json(Texts, body) is None
