"""Runs mongodump and mongorestore."""

import json
import subprocess
from urllib.parse import parse_qsl, unquote, urlsplit

from socialgraph.backup.errors import BackupError
from socialgraph.runtime import programs

VERSION = "100"


def run(tool: str, uri: str, *options: str) -> None:
    program = programs.installed("mongo-tools", VERSION) / tool
    # Any user of the machine can read a command line, so the URI goes in on standard input.
    done = subprocess.run(
        [program, "--config=/dev/stdin", *options],
        input=json.dumps({"uri": without_database(uri)}),
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        said = done.stderr
        if password := urlsplit(uri).password:
            said = said.replace(password, "***").replace(unquote(password), "***")
        reason = "\n".join(line.partition("\t")[2] or line for line in said.splitlines()[-2:])
        raise BackupError(f"{tool} failed: {reason}")


def without_database(uri: str) -> str:
    """The tools refuse to work on a database other than the URI's, which is also where users are found."""
    parts = urlsplit(uri)
    query, database = parts.query, parts.path.strip("/")
    given = {name.lower(): value for name, value in parse_qsl(query)}
    by_password = parts.username and given.get("authmechanism", "SCRAM").startswith("SCRAM")
    if database and by_password and "authsource" not in given and parts.scheme == "mongodb":
        query = "&".join(filter(None, (query, f"authSource={database}")))
    return parts._replace(path="/", query=query).geturl()
