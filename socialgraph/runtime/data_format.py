"""The version of the stored data's layout, which keeps an older program away from newer data."""

from typing import Any

from pymongo.database import Database

from socialgraph.runtime.errors import StartError

# Raise it with any change that the release before would misread or damage.
VERSION = 1
# No model has this collection, because it is read before any migration runs.
COLLECTION = "data_format"
MARK = {"_id": "format"}


def refuse_newer(version: int, what: str) -> None:
    if version > VERSION:
        raise StartError(
            f"{what} has format {version}, and this socialgraph knows formats up to {VERSION}. "
            "Upgrade socialgraph to use it. Nothing was changed."
        )


def claim(database: Database[dict[str, Any]]) -> None:
    """Refuses data that this program must not touch, and marks any other as being in its format."""
    mark = database[COLLECTION].find_one(MARK) or {}
    refuse_newer(mark.get("version", 0), f"The database {database.name}")
    if mark.get("restoring"):
        raise StartError(
            f"A restore into the database {database.name} has not finished. "
            "If it was stopped, run `restore --overwrite FILE` again."
        )
    if mark.get("version") != VERSION:
        database[COLLECTION].update_one(MARK, {"$max": {"version": VERSION}}, upsert=True)
