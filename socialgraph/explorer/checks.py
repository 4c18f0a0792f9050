"""Compares everything that the explorer derives with the ties. The follower must have caught up."""

from collections.abc import Iterator

from socialgraph.explorer import signals, sweep


def problems() -> Iterator[str]:
    for found in sweep.differences(new_groups=False):
        faults = {
            "is missing": found.missing,
            "disagrees with the ties": found.wrong,
            "is extra": found.extra,
        }
        for fault, faulty in faults.items():
            for row in faulty:
                yield f"{found.model._meta.db_table} {row['_id']} {fault}"
    for token_id, right in signals.outdated(signals.all_token_ids()):
        yield f"token {token_id} should have the signals {right}"


rebuild = signals.rebuild
