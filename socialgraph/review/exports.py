from collections.abc import Iterator

from socialgraph.export.formats import Export
from socialgraph.mongo import Doc
from socialgraph.review import candidates, log, queue

COLUMNS = (
    "id",
    "kind",
    "state",
    "rule",
    "platform",
    "target",
    "size",
    "evidence",
    "boilerplate",
    "object_ids",
)


def candidate_rows(filters: queue.Filters = queue.EVERYTHING) -> Iterator[Doc]:
    for candidate in queue.everything(filters):
        yield candidate | {"object_ids": candidates.ids_of(candidates.members(candidate))}


EXPORTS = {
    "review_candidates": Export(COLUMNS, candidate_rows),
    "review_decisions": Export(log.COLUMNS, lambda: log.exported({})),
}
