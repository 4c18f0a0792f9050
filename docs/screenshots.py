"""Takes the README's screenshot from a new demo: `.venv/bin/python docs/screenshots.py`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
PORT = "8765"


def take(password: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=f"http://127.0.0.1:{PORT}", viewport={"width": 1280, "height": 800})
        page.goto("/search/?q=Quantum+Yak")
        page.fill("[name=username]", "admin")
        page.fill("[name=password]", password)
        page.keyboard.press("Enter")
        page.wait_for_url("**/tokens/*/")
        page.wait_for_load_state("networkidle")
        page.screenshot(path=DOCS / "images" / "token.png")


with tempfile.TemporaryDirectory() as home:
    environment = {**os.environ, "SOCIALGRAPH_HOME": home, "SOCIALGRAPH_PORT": PORT, "MONGODB_URI": ""}
    command = [sys.executable, DOCS.parent / "manage.py", "demo"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as demo:
        try:
            password = next(line.split()[-1] for line in demo.stderr if "Password:" in line)
            next(line for line in demo.stderr if "socialgraph is at" in line)
            take(password)
        finally:
            demo.terminate()
            demo.communicate()
