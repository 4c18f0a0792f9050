"""What `collect` and `refresh` both say, while they run and at the end."""

import asyncio
import time
from collections.abc import Callable, Collection
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from socialgraph import wording
from socialgraph.mongo import Doc

SECONDS_BETWEEN_LINES = 10


async def show_until_done(
    tasks: Collection[asyncio.Task[Any]], title: str, line: str, count: Callable[[], int], total: int
) -> None:
    """A bar on a terminal. Elsewhere `line` now and then, filled with the count and the total."""
    console, said = Console(stderr=True), time.monotonic()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(title, total=total)
        while (await asyncio.wait(tasks, timeout=0.25))[1]:
            done = count()
            total = max(total, done)
            progress.update(bar, completed=done, total=total)
            if not console.is_terminal and time.monotonic() > said + SECONDS_BETWEEN_LINES:
                said = time.monotonic()
                console.print(line.format(done, total), highlight=False)


def status_lines(number: int, noun: str, report: Doc) -> list[str]:
    return [
        f"{wording.counted(number, noun)}: {report['judged']:,} judged, "
        f"{report['unreadable']:,} unreadable, {report['skipped']:,} skipped.",
        *(f"  {count:>9,}  {status}" for status, count in report["statuses"].items()),
    ]
