"""Where each upkeep chore has got to."""

from pymongo.client_session import ClientSession

from socialgraph.models.upkeep import UpkeepMark
from socialgraph.mongo import Doc, rows


def read(name: str, session: ClientSession | None = None) -> Doc:
    mark = rows(UpkeepMark).find_one({"_id": name}, session=session)
    return dict(mark["seen"]) if mark else {}


def write(name: str, seen: Doc, session: ClientSession | None = None) -> None:
    rows(UpkeepMark).replace_one({"_id": name}, {"seen": seen}, upsert=True, session=session)
