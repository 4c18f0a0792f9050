"""One hop through t.co."""

import re

from selectolax.lexbor import LexborHTMLParser

from generators.contract.errors import unreadable
from generators.contract.generator import Absent, LeadsTo
from generators.transport.executor import Executor, destination
from generators.transport.provider import Provider

T_CO = Provider(
    name="t.co",
    origin="https://t.co",
    pace="10/second",
    answers=frozenset({404}),
    speaks_json=False,
    max_bytes=64_000,
)

_REFRESH = re.compile(r"\d+\s*;\s*url=(https?://\S+)", re.IGNORECASE)


async def hop(executor: Executor, code: str) -> LeadsTo | Absent:
    reply = await executor.request(T_CO, f"/{code}", follow=False)
    if reply.location:
        return LeadsTo(destination(reply))
    if reply.status == 404:
        return Absent("not_found", "no_such_link")
    # A client that it takes for a browser gets a page instead of a redirect.
    meta = LexborHTMLParser(reply.body).css_first('meta[http-equiv="refresh" i]')
    if meta and (refresh := _REFRESH.match(meta.attributes.get("content") or "")):
        return LeadsTo(refresh[1])
    raise unreadable("no_destination")
