"""How the start of a file would be read. Nothing is stored."""

from dataclasses import dataclass, field
from itertools import islice
from typing import IO, NamedTuple

from socialgraph.intake.files.columns import columns
from socialgraph.intake.files.reading import records
from socialgraph.intake.files.records import MAX_COLUMNS, BadFile, Record
from socialgraph.intake.importing import LOOK_AHEAD, NoChain, Refusal, checked
from socialgraph.intake.listing import NewToken

SHOWN_COLUMNS = 60


class Column(NamedTuple):
    name: str
    # One of a token's fields, or `urls`; None if it is ignored.
    read_as: str | None
    platform: str | None
    example: str


@dataclass
class Preview:
    columns: list[Column] = field(default_factory=list)
    tokens: list[NewToken] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    problem: str = ""
    needs_chain: bool = False


def preview(stream: IO[bytes], chain: str, encoding: str, date_order: str) -> Preview:
    seen = Preview()
    head: list[Record] = []
    try:
        head.extend(islice(records(stream, encoding), LOOK_AHEAD))
    except BadFile as error:
        seen.problem = str(error)
    seen.columns = _columns(head)
    try:
        for place, token in checked(iter(head), chain, date_order):
            if isinstance(token, str):
                seen.refusals.append(Refusal(place, token))
            else:
                seen.tokens.append(token)
    except NoChain:
        seen.needs_chain = True
    except BadFile as error:
        seen.problem = str(error)
    return seen


def _columns(head: list[Record]) -> list[Column]:
    found: dict[str, Column] = {}
    for record in head:
        plan = columns(record.names[:MAX_COLUMNS])
        fields, links = {place: name for name, place in plan.fields.items()}, dict(plan.links)
        for place, (name, value) in enumerate(zip(record.names[:MAX_COLUMNS], record.values, strict=False)):
            if name not in found or not found[name].example:
                link = links.get(place)
                read_as = fields.get(place) or ("urls" if link else None)
                found[name] = Column(_shown(name), read_as, link.platform if link else None, _shown(value))
    return sorted(found.values(), key=lambda column: not column.read_as)[:SHOWN_COLUMNS]


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        value = ", ".join(each for each in value if isinstance(each, str)) or ("…" if value else "")
    return str(value or "")[:200].encode(errors="replace").decode()
