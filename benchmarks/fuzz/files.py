"""Any file is refused with a reason, or gives rows that are each a reason or a token that can be stored."""

import io
from contextlib import suppress

import bson

from socialgraph.intake.checking import BadToken
from socialgraph.intake.files.fields import token_of
from socialgraph.intake.files.reading import records
from socialgraph.intake.files.records import BadFile

_ADDRESS = "0x" + "a1" * 20
SEEDS = [
    text.replace("ADDRESS", _ADDRESS).encode()
    for text in (
        'T\nchain;mint;name;twitter;urls;launched_at\nbase;ADDRESS;"a";@b;"[\'t.me/c\']";23 Nov 2024\n',
        '{"chainId":1,"address":"ADDRESS","links":[{"type":"x","url":"a"}],"launched_at":1732367340}\n{"a":1}',
        '{"tokens":{"ADDRESS":{"extensions":{"website":"a.io"},"launched_at":"0001-01-01T00:00:00+01:00"}}}',
        "base ADDRESS https://a.io, t.me/b\n  https://x.com/c\n# d\n",
        "chain,address,launched_at\nsui,0x2::a::B,45619.5\nton,0:" + "b2" * 32 + ",13/11/2024\ntron,Ta,1e9\n",
    )
]


def check(data: bytes) -> None:
    with suppress(BadFile):
        for record in records(io.BytesIO(data)):
            try:
                token = token_of(record, "base")
            except BadToken as refusal:
                bson.encode({"": [record.place, str(refusal)]})
            else:
                texts = [token.chain, token.address, token.name, token.symbol, *(u.raw for u in token.urls)]
                bson.encode({"": [*texts, token.launched_at]})
