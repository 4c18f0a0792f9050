"""How a job is named in the queue and the ledger."""

from socialgraph.mongo import Doc


def name_of(job: Doc) -> str:
    return f"job:{job['_id']}:{job['asked_by']}"


def job_in(asked_by: str) -> Doc | None:
    kind, _, rest = asked_by.partition(":")
    job_id, _, username = rest.partition(":")
    return {"id": job_id, "asked_by": username} if kind == "job" else None
