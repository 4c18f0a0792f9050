import subprocess
import sys

import pytest

from generators.transport.config import Config
from socialgraph import flags
from socialgraph.feeds import running, sources
from tests.support.command_line import ROOT


@pytest.mark.parametrize("path", ["start", "flag", "enable", f"{'0' * 24}/run", f"{'0' * 24}/disable"])
def test_only_staff_change_feeds(client_as, reviewer, path):
    assert client_as(reviewer).post(f"/feeds/{path}/").status_code == 403


def test_a_refused_keyword_is_explained_and_kept(client_as, staff):
    response = client_as(staff).post("/feeds/enable/", {"feed": "tokenlist", "keyword": "<b>"})
    assert response.status_code == 400
    assert "public host" in response.text and 'value="&lt;b&gt;"' in response.text


def test_run_now_only_makes_the_source_due(db, client_as, staff, upstream):
    flags.switch(flags.FEED_COLLECTION, True, "test")
    source_id = sources.enable("tokenlist", "", "test")["_id"]
    running.run_source(source_id, upstream.config())
    client_as(staff).post(f"/feeds/{source_id}/run/")
    assert db.feed_runs.count_documents({}) == 1
    assert running.run_source(source_id, upstream.config(), only_if_due=True)["outcome"] == "ok"


@pytest.fixture
def simulated():
    """In a process of its own, because the browser's event loop occupies this thread."""
    command = [sys.executable, "-m", "socialgraph.demo.simulator"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        yield Config(upstream=process.stdout.readline().strip(), pacing=False)
        process.terminate()


def test_one_click_fills_the_empty_token_list(db, page_as, staff, simulated):
    page = page_as(staff)
    page.goto("/")
    page.get_by_role("button", name="Start discovering tokens").click()
    page.get_by_text("Waiting for the first tokens").wait_for()
    running.run_all(simulated)
    page.locator("a[href^='/tokens/']").first.wait_for()
    page.goto(f"/tokens/{db.tokens.find_one()['_id']}/")
    page.get_by_text("Feeds that list it").wait_for()
    page.goto("/feeds/")
    assert page.get_by_text("Healthy").count() == 3
    page.get_by_role("link", name="Jupiter").click()
    page.get_by_text("Runs of the last").wait_for()
