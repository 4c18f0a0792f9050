import pytest

from benchmarks import pages
from benchmarks.rig.installation import installation


@pytest.fixture(scope="module")
def filled():
    with installation() as scratch:
        yield scratch, {size: pages.fill(scratch, size) for size in (200, 600)}


def test_the_invented_data_breaks_no_rule(filled):
    scratch, _ = filled
    assert "breaks no rule" in scratch.run("check_data").output


def test_one_account_is_linked_by_a_tenth_of_the_tokens(filled):
    scratch, _ = filled
    assert scratch.client.pages_600.accounts.find_one({"token_count": 60})


def test_every_page_answers_without_a_collection_scan(filled):
    found = pages.compare(*filled, rounds=1)["pages"]
    assert found["list"]["admin_ms"] > 0
    scanning = {name for name, figures in found.items() if any(figures["collection_scans"])}
    # Health reads the whole list of collectors, which has a row for each process.
    assert scanning <= {"health", "API health"}
