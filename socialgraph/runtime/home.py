"""Where things live: the home for one installation's data, the cache for what all of them share."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from socialgraph.runtime.errors import StartError

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def home() -> Path:
    given = os.environ.get("SOCIALGRAPH_HOME") or platformdirs.user_data_dir("socialgraph")
    try:
        return private_folder(Path(given).expanduser().resolve())
    except OSError as error:
        raise StartError(f"SOCIALGRAPH_HOME must be a folder you can write to: {error}") from error


def cache() -> Path:
    return private_folder(platformdirs.user_cache_path("socialgraph"))


def secret(path: Path) -> str:
    return written_once(path, secrets.token_hex(32))


def written_once(path: Path, text: str) -> str:
    """What an owner-only file holds, `text` if it is new. Processes that race to make it all get the same."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(text)
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text()
