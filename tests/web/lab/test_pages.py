import pytest

from socialgraph.web.lab.views import EXAMPLES
from tests.support.queries import recorded

PATHS = ["/lab/gallery/", "/lab/checklist/", *(f"/lab/?{query}" for query in EXAMPLES.values())]


def test_the_lab_stores_nothing(client_as, operator):
    client = client_as(operator)
    with recorded() as commands:
        assert {client.get(path).status_code for path in PATHS} == {200}
    assert {next(iter(command)) for command in commands} <= {"find", "aggregate", "count"}


@pytest.mark.parametrize("query", ["length=0", "length=99", "author=1", "venue=A", "founder_V=?"])
def test_a_scenario_that_the_form_cannot_make_is_refused(client_as, operator, query):
    assert client_as(operator).get(f"/lab/?{query}").status_code == 400
