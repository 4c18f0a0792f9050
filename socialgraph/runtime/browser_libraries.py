"""Fills static/lib/ from the npm packages in package.json. A wheel has it filled already."""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from socialgraph.runtime import programs
from socialgraph.runtime.errors import StartError
from socialgraph.runtime.home import ASSETS, cache

FILES = (
    "@tabler/core/dist/css/tabler.min.css",
    "@tabler/core/dist/js/tabler.min.js",
    "cytoscape/dist/cytoscape.min.js",
    "layout-base/layout-base.js",
    "cose-base/cose-base.js",
    "cytoscape-fcose/cytoscape-fcose.js",
    "uplot/dist/uPlot.iife.min.js",
    "uplot/dist/uPlot.min.css",
    "swagger-ui-dist/swagger-ui-bundle.js",
    "swagger-ui-dist/swagger-ui.css",
)
LOCK = ASSETS / "package-lock.json"
FOLDER = ASSETS / "static" / "lib"
STAMP = ".version"


def ensure() -> None:
    if not LOCK.exists():
        return
    version = hashlib.sha256(LOCK.read_bytes() + " ".join(FILES).encode()).hexdigest()[:16]
    stamp = FOLDER / STAMP
    with FileLock(cache() / "browser-libraries.lock"):
        if stamp.exists() and stamp.read_text() == version:
            return
        built = cache() / f"browser-libraries-{version}"
        if not built.exists():
            _build(built)
        shutil.copytree(built, FOLDER, dirs_exist_ok=True)
        stamp.write_text(version)


def _build(target: Path) -> None:
    print("Installing the browser libraries (once)", file=sys.stderr)
    path = os.environ.get("PATH", os.defpath)
    if shutil.which("npm") is None:
        path = f"{programs.installed('nodejs', '22')}{os.pathsep}{path}"
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        work = Path(name)
        for file in (LOCK, ASSETS / "package.json"):
            shutil.copy(file, work)
        command = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        npm = subprocess.run(command, cwd=work, env={**os.environ, "PATH": path}, capture_output=True)
        if npm.returncode:
            raise StartError(f"npm could not install the browser libraries:\n{npm.stderr.decode()}")
        (work / "lib").mkdir()
        for source in (work / "node_modules" / file for file in FILES):
            content = source.read_bytes()
            (work / "lib" / source.name).write_bytes(content)
            (work / "lib" / f"{source.name}.gz").write_bytes(gzip.compress(content))  # WhiteNoise serves it.
        (work / "lib").rename(target)
