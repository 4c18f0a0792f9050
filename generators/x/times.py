"""X's ids, and the two ways in which it tells the time."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, StringConstraints

SNOWFLAKE_EPOCH = datetime(2010, 11, 4, 1, 42, 54, 657_000, tzinfo=UTC)
LAST_SERIAL_ID = 30_000_000_000


def time_of(id: str) -> datetime | None:
    """When an id was made. Those from before November 2010 do not say, and made-up ones lie."""
    if int(id) <= LAST_SERIAL_ID:
        return None
    made = SNOWFLAKE_EPOCH + timedelta(milliseconds=int(id) >> 22)
    return made if made < datetime.now(UTC) + timedelta(hours=1) else None


def _from_words(value: object) -> object:
    if isinstance(value, str) and value[:1].isalpha():
        return datetime.strptime(value, "%a %b %d %H:%M:%S %z %Y")
    return value


def _to_the_second(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(microsecond=0)


Id = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,20}$")]
Time = Annotated[AwareDatetime, BeforeValidator(_from_words), AfterValidator(_to_the_second)]
