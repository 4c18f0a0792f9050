"""Generated requests, valid and not, on a real socket: each reply must be one that the document describes."""

import subprocess
import sys

from socialgraph.api import limits

# A value can have the right shape and still be wrong, such as an address, a cursor or a stamp.
CONFIG = """
[checks.positive_data_acceptance]
expected-statuses = ["2xx", "404", "409", "422"]

[parameters]
token_id = "{second}"
other_id = "{first}"
kind = "content"
object_id = "{post}"
candidate_id = "{candidate}"
decision_id = "{decision}"
job_id = "{job}"
source_id = "{source}"
"""


def test_schemathesis_finds_nothing(api, world, live_server, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 10**6)
    monkeypatch.setattr("socialgraph.api.waiting.settles", lambda *_: False)
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(**vars(world)))
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/v1/openapi.json"),
            *("--header", f"Authorization: Bearer {api.key}", "--checks", "all", "--mode", "all"),
            *("--phases", "examples,fuzzing", "--max-examples", "10", "--seed", "1", "--no-color"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(run.stdout[-3000:])
    assert run.returncode == 0, run.stdout + run.stderr
