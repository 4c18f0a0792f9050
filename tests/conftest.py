from pathlib import Path

import pytest

pytest_plugins = [
    "tests.support.database",
    "tests.support.users",
    "tests.support.browser",
    "tests.support.command_line",
    "tests.support.simulator",
]


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def shared():
    """The folder of recorded replies, corpus and cases beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent: it holds other people's data, which is not in the repository")
    return folder
