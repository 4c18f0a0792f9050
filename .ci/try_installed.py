"""Uses the `socialgraph` command beside this interpreter as a new user would, in the home given."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from socialgraph.runtime.ports import free_port

PROGRAM = Path(sys.executable).with_name("socialgraph")
# With no Node on PATH and no settings of the developer's own.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("SOCIALGRAPH_", "MONGODB_", "PYTHON"))
} | {"SOCIALGRAPH_HOME": str(Path(sys.argv[1]).resolve()), "PATH": str(PROGRAM.parent)}


def run(*args):
    return subprocess.check_output([PROGRAM, *args], env=ENVIRONMENT, text=True, timeout=300)


@contextmanager
def signed_in(*args):
    """Serves, and signs in with the password that the first start prints."""
    command = [PROGRAM, *args, "--port", str(free_port()), "--workers", "1"]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as app:
        try:
            said = ""
            while not (origin := re.search(r"is at (\S+)", said)):
                line = app.stderr.readline()
                assert line, f"It did not start:\n{said}"
                said += line
            with httpx.Client(base_url=origin[1], follow_redirects=True, trust_env=False, timeout=60) as web:
                web.get("/sign-in/").raise_for_status()
                form = {"username": "admin", "password": re.search(r"Password: (\S+)", said)[1]}
                home = web.post("/sign-in/", data=form | {"csrfmiddlewaretoken": web.cookies["csrftoken"]})
                assert "Sign out" in home.text
                yield web
        finally:
            app.terminate()
            app.communicate()


def browse(web, *starts):
    """Opens these pages, a page of each kind that they link, and every static file of them all."""
    links = [path for start in starts for path in re.findall(r'href="(/[^"?#]*)"', web.get(start).text)]
    kinds = {re.sub("[0-9a-f]{24}", "ID", path): path for path in (*starts, *links)}
    pages = [web.get(path).raise_for_status().text for path in kinds.values()]
    files = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
    assert any(file.startswith("/static/lib/") for file in files)
    for file in files:
        web.get(file).raise_for_status()
    return kinds


started = time.monotonic()
with signed_in() as web:
    browse(web, "/")
with signed_in("demo") as web:
    assert "/tokens/ID/" in browse(web, "/", "/graph/")
    token = {
        "chain": "base",
        "address": f"0x{'ab' * 20}",
        "name": "Installed",
        "urls": ["https://x.com/acme"],
    }
    Path("tokens.jsonl").write_text(json.dumps(token))
    run("demo", "import_tokens", "tokens.jsonl")
    run("demo", "collect")
    (stored,) = (
        json.loads(row) for row in run("demo", "export", "tokens").splitlines() if "Installed" in row
    )
    assert stored["social_urls"][0]["status"] == "ok", stored
print(f"{sys.argv[1]}: works on Python {sys.version.split()[0]} ({time.monotonic() - started:.0f} s)")
