"""Setting a process up to make many requests at once."""

import asyncio
import gc
import os
import resource
import signal
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import uvloop
from django.core.management import CommandError

from generators.transport.config import BadSetting, Config
from socialgraph.collection.budget import default_budget

OPEN_FILES = 8192
THREADS = 32
NICENESS = 10

T = TypeVar("T")


def config() -> Config:
    try:
        default_budget()
        return Config.from_environment()
    except BadSetting as error:
        raise CommandError(error) from None


def give_way() -> None:
    """Lets other processes have the processors first."""
    os.nice(NICENESS)
    # Linux shares them out between sessions before it looks at a process's own niceness.
    if os.getsid(0) == os.getpid():
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(NICENESS))


def run(work: Coroutine[Any, Any, T]) -> T:
    """SIGTERM and Ctrl-C both cancel `work`, so that it gives its leases back."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES if hard < 0 else min(OPEN_FILES, hard), hard))
    gc.freeze()
    try:
        return uvloop.run(_until_stopped(work))
    except asyncio.CancelledError:
        raise SystemExit(128 + signal.SIGTERM) from None


async def _until_stopped(work: Coroutine[Any, Any, T]) -> T:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    loop.set_default_executor(ThreadPoolExecutor(THREADS))
    if task and threading.current_thread() is threading.main_thread():
        loop.add_signal_handler(signal.SIGTERM, task.cancel)
    return await work
