"""JSON lines in the home for machines, short lines on standard error for people."""

import os
from logging import LogRecord
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any


class SharedFile(RotatingFileHandler):
    """Several processes write one log, so each notices when another has rotated it."""

    def shouldRollover(self, record: LogRecord) -> int:
        if self.stream and not (
            os.path.exists(self.baseFilename)
            and os.path.samestat(os.fstat(self.stream.fileno()), os.stat(self.baseFilename))
        ):
            self.stream.close()
            self.stream = self._open()
        return super().shouldRollover(record)


def config(file: Path, level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "json": {
                "()": "pythonjsonlogger.json.JsonFormatter",
                "fmt": "%(levelname)s %(name)s %(process)d %(message)s",
                "rename_fields": {"levelname": "level", "name": "logger"},
                "reserved_attrs": [*vars(LogRecord("", 0, "", 0, "", None, None)), "message", "request"],
                "timestamp": True,
            },
            "short": {"format": "%(asctime)s %(levelname)s %(message)s", "datefmt": "%H:%M:%S"},
        },
        "handlers": {
            "file": {
                "()": SharedFile,
                "filename": file,
                "maxBytes": 10 * 2**20,
                "backupCount": 5,
                "encoding": "utf-8",
                "delay": True,
                "formatter": "json",
            },
            "stderr": {"class": "logging.StreamHandler", "formatter": "short", "level": "WARNING"},
        },
        "root": {"handlers": ["file", "stderr"], "level": level},
        "loggers": {
            "django": {"handlers": [], "level": "INFO"},
            "django.request": {"level": "ERROR"},
            # Below these levels they print request URLs, which can hold tokens.
            **{name: {"level": "ERROR"} for name in ("httpx", "httpcore", "urllib3", "apprise")},
            **{name: {"level": "WARNING"} for name in ("pymongo", "filelock", "asyncio")},
        },
    }
