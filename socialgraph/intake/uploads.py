"""Uploaded files wait in the database, so that any machine can import them and a restart loses none."""

import logging
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from typing import IO, cast

from bson import ObjectId
from gridfs import GridFSBucket, NoFile

from socialgraph.intake.files.reading import records
from socialgraph.intake.files.records import BadFile
from socialgraph.intake.importing import Refusal, checked, file_origin, import_rows
from socialgraph.locks import holding
from socialgraph.models.upload import DONE, IMPORTING, PREVIEW, Upload
from socialgraph.mongo import Doc, database, is_outage, now, rows

MAX_UPLOAD = 1000 * 10**6
# A file this small is imported within the request.
SMALL = 100_000
KEPT_REFUSALS = 10_000
UNCONFIRMED_FOR = timedelta(days=1)

log = logging.getLogger(__name__)


def keep(stream: IO[bytes], name: str, size: int, username: str) -> ObjectId:
    upload_id = ObjectId()
    # The row comes first, so that the bytes of an interrupted upload are cleared with it.
    rows(Upload).insert_one(
        {"_id": upload_id, "name": name, "size": size, "username": username, "uploaded_at": now()}
        | {"state": PREVIEW, "chain": "", "encoding": "utf-8", "date_order": "", "bytes_read": 0}
        | {"counts": {}, "refusals": [], "problem": ""}
    )
    _files().upload_from_stream_with_id(upload_id, name, stream)
    return upload_id


def opened(upload_id: ObjectId) -> IO[bytes]:
    try:
        return cast(IO[bytes], _files().open_download_stream(upload_id))
    except NoFile:
        raise BadFile("the file is no longer kept: upload it again") from None


def confirm(upload_id: ObjectId, chain: str, encoding: str, date_order: str = "") -> None:
    chosen = {"chain": chain, "encoding": encoding, "date_order": date_order}
    upload = rows(Upload).find_one_and_update(
        {"_id": upload_id, "state": PREVIEW}, {"$set": {"state": IMPORTING, "uploaded_at": now(), **chosen}}
    )
    if upload and upload["size"] <= SMALL:
        _run(upload_id)


def discard(upload_id: ObjectId) -> None:
    if rows(Upload).delete_one({"_id": upload_id, "state": PREVIEW}).deleted_count:
        _forget_file(upload_id)


def run_confirmed() -> None:
    for upload in list(rows(Upload).find({"state": IMPORTING}, ["_id"], sort=[("uploaded_at", 1)])):
        _run(upload["_id"])


def discard_unconfirmed() -> None:
    old = {"state": PREVIEW, "uploaded_at": {"$lt": now() - UNCONFIRMED_FOR}}
    for upload_id in rows(Upload).distinct("_id", old):
        discard(upload_id)


def _run(upload_id: ObjectId) -> None:
    """An interrupted import starts over, and the rows already stored then count as unchanged."""
    with holding(f"upload/{upload_id}") as held:
        fresh = {"$set": {"counts": {}, "refusals": [], "bytes_read": 0}}
        upload = held and rows(Upload).find_one_and_update({"_id": upload_id, "state": IMPORTING}, fresh)
        if not upload:
            return
        problem = ""
        try:
            _import(upload)
        except BadFile as error:
            problem = str(error)
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("The import of upload %s failed", upload_id)
            problem = "our own code failed; the log says where"
        rows(Upload).update_one({"_id": upload_id}, {"$set": {"state": DONE, "problem": problem}})
        _forget_file(upload_id)


def _import(upload: Doc) -> None:
    def report(counts: Counter[str], refusals: list[Refusal]) -> None:
        change = {
            "$inc": {f"counts.{outcome}": count for outcome, count in counts.items()},
            "$push": {"refusals": {"$each": [each._asdict() for each in refusals], "$slice": KEPT_REFUSALS}},
            "$set": {"bytes_read": stream.tell()},
        }
        rows(Upload).update_one({"_id": upload["_id"]}, change)

    with opened(upload["_id"]) as stream:
        found = checked(records(stream, upload["encoding"]), upload["chain"], upload["date_order"])
        # A long import may be interrupted and start over.
        seen_at = upload["uploaded_at"] if upload["size"] > SMALL else None
        import_rows(found, file_origin(upload["name"], seen_at), report)


def _files() -> GridFSBucket:
    return GridFSBucket(database(), "upload_files")


def _forget_file(upload_id: ObjectId) -> None:
    with suppress(NoFile):
        _files().delete(upload_id)
