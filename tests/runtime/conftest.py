import pytest

from socialgraph.runtime.mongod import Mongod
from tests.support.command_line import CommandLine


@pytest.fixture(scope="module")
def module_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def server(module_home):
    """An embedded MongoDB of this module's own, which its tests may kill."""
    mongod = Mongod(module_home, cache_gb=0.25)
    yield mongod
    mongod.stop()


@pytest.fixture
def embedded_cli(module_home, server):
    command_line = CommandLine(SOCIALGRAPH_HOME=module_home, MONGODB_URI=None)
    yield command_line
    command_line.stop_all()
