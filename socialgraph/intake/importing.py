"""Takes a file's records to the store, and says what became of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple

from socialgraph import wording
from socialgraph.intake.checking import BadToken
from socialgraph.intake.drafting import Batch
from socialgraph.intake.files.columns import columns
from socialgraph.intake.files.fields import token_of, value_of
from socialgraph.intake.files.records import MAX_COLUMNS, BadFile, Record
from socialgraph.intake.listing import NewToken, Origin
from socialgraph.intake.store import BATCH, add_batch
from socialgraph.intake.times import date_order_shown

OUTCOMES = ("created", "updated", "unchanged", "refused")
# Long URLs end a batch early, so that it stays within what one transaction can carry.
BATCH_CHARACTERS = 1_000_000
LOOK_AHEAD = 100


class NoChain(BadFile):
    def __init__(self) -> None:
        super().__init__("the file names no chain")


class Refusal(NamedTuple):
    place: str
    reason: str


Row = tuple[str, NewToken | str]
Report = Callable[[Counter[str], list[Refusal]], None]


def file_origin(name: str, seen_at: datetime | None = None) -> Origin:
    return Origin("file:" + name.encode(errors="replace").decode()[:200], seen_at=seen_at)


def checked(records: Iterator[Record], default_chain: str = "", date_order: str = "") -> Iterator[Row]:
    """Each record's place, with its token or why it has none. Raises `BadFile`."""
    head: list[Record] = []
    failure = None
    try:
        head.extend(islice(records, LOOK_AHEAD))
    except BadFile as error:
        failure = error
    if readable := [record for record in head if not record.problem]:
        if not any("address" in columns(record.names[:MAX_COLUMNS]).fields for record in readable):
            raise BadFile(
                f"{readable[0].place}: no field holds an address: name it address, mint or contract"
            )
        if not default_chain.strip() and not any(value_of(record, "chain") for record in readable):
            raise NoChain
    date_order = date_order or date_order_shown(value_of(record, "launched_at") for record in readable)
    for record in chain(head, records):
        try:
            yield record.place, token_of(record, default_chain, date_order)
        except BadToken as error:
            yield record.place, str(error)
    if failure:
        raise failure


def import_rows(rows: Iterable[Row], origin: Origin, report: Report) -> None:
    """`report` hears of each batch once it is stored. What was read before a `BadFile` is stored too."""
    with ThreadPoolExecutor(1, "import") as storer:
        storing: Future[tuple[Counter[str], list[Refusal]]] | None = None
        try:
            for number, read in enumerate(_batches(rows)):
                batch = Batch([token for _, token in read if isinstance(token, NewToken)], origin)
                batch.lay_over(())
                origin = replace(origin, seen_at=batch.seen_at)
                stored, storing = storing, None
                done = stored.result() if stored else None
                # The next batch is read and drafted while this one is stored. A long file's tail is no news.
                storing = storer.submit(_store, read, batch, False if number else None)
                if done:
                    report(*done)
        finally:
            if storing:
                report(*storing.result())


def summary(counts: Counter[str]) -> str:
    parts = ", ".join(f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES)
    return f"{wording.counted(counts.total(), 'row')}: {parts}."


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    size = 0
    try:
        for row in rows:
            batch.append(row)
            if isinstance(row[1], NewToken):
                size += sum([len(text.raw) for text in row[1].urls])
            if len(batch) == BATCH or size > BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except BadFile:
        yield batch
        raise
    yield batch


def _store(read: list[Row], batch: Batch, urgent: bool | None) -> tuple[Counter[str], list[Refusal]]:
    answers = iter(add_batch(batch, urgent) if batch.tokens else ())
    counts: Counter[str] = Counter()
    refusals = []
    for place, token in read:
        answer = None if isinstance(token, str) else next(answers)
        outcome = answer.outcome if answer else "refused"
        counts[outcome] += 1
        if outcome == "refused":
            refusals.append(Refusal(place, answer.reason if answer else str(token)))
    return counts, refusals
