"""axe-core, the accessibility checker. It is handed to the browser by the test, and no page links it."""

import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

from socialgraph.runtime import home
from socialgraph.runtime.browser_libraries import LOCK

_RUN = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => [id, nodes.map((node) => `${node.html} ${node.failureSummary}`)]);
}"""


@cache
def source():
    version = json.loads(LOCK.read_text())["packages"]["node_modules/axe-core"]["version"]
    file = home.cache() / f"axe-{version}.js"
    with FileLock(f"{file}.lock"), tempfile.TemporaryDirectory() as work:
        if not file.exists():
            if shutil.which("npm") is None:
                pytest.skip("no npm on PATH to install axe-core")
            for each in (LOCK, LOCK.with_name("package.json")):
                shutil.copy(each, work)
            subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=work, check=True)
            shutil.move(Path(work, "node_modules/axe-core/axe.min.js"), file)
    return file.read_text()


def violations(page):
    """Each broken rule with the elements that break it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(source())
    return dict(page.evaluate(_RUN))
