"""The backup file: a zip of a manifest and what mongodump wrote. Its checksums cover every byte of data."""

import os
import shutil
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from typing import IO

from pydantic import BaseModel, Field, ValidationError

from socialgraph.backup.errors import BackupError
from socialgraph.runtime import data_format

MANIFEST = "socialgraph-backup.json"
MANIFEST_BYTES = 2**16


class Format(BaseModel):
    """All that a manifest of any later format is sure to have."""

    format: int = Field(ge=1)


class Manifest(Format):
    database: str = Field(pattern=r'^[^/\\. "$*\x00]+$')
    taken_at: datetime
    files: list[str]


def pack(dump: Path, database: str, taken_at: datetime, file: Path) -> None:
    """`file` appears whole or not at all. `dump` must be on the same file system."""
    files = sorted(path.relative_to(dump).as_posix() for path in dump.rglob("*") if path.is_file())
    manifest = Manifest(format=data_format.VERSION, database=database, taken_at=taken_at, files=files)
    draft = dump / "draft.zip"
    draft.touch(0o600)
    with draft.open("wb") as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
            for name in files:
                archive.write(dump / name, name)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def unpack(file: Path, dump: Path) -> Manifest:
    try:
        with zipfile.ZipFile(file) as archive:
            with archive.open(MANIFEST) as stream:
                manifest = _read_manifest(stream)
            needed = sum(member.file_size for member in archive.infolist())
            if needed > shutil.disk_usage(dump.parent).free:
                raise BackupError(f"Unpacking {file} needs {needed:,} free bytes in {dump.parent.parent}.")
            archive.extractall(dump, manifest.files)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as error:
        reason = "its manifest is unreadable" if isinstance(error, ValidationError) else error
        raise BackupError(f"{file} is damaged, or is not a socialgraph backup: {reason}") from error
    return manifest


def _read_manifest(stream: IO[bytes]) -> Manifest:
    text = stream.read(MANIFEST_BYTES)
    data_format.refuse_newer(Format.model_validate_json(text).format, "The backup")
    return Manifest.model_validate_json(text)
