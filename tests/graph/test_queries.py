import pytest

from socialgraph.graph.view import PAGE
from socialgraph.models.review import Group
from socialgraph.models.tie import Tie
from socialgraph.mongo import database, rows
from tests.support.drawings import (
    POST,
    collect_chain,
    collect_profiles,
    id_of,
    nodes_of,
    numbered,
    profile,
    tokens,
)
from tests.support.queries import no_collection_scan, recorded

pytestmark = pytest.mark.usefixtures("db")


def star(name, size):
    handles = numbered(name, size)
    (start,) = tokens([name], map(profile, handles))
    for handle in handles:
        tokens(numbered(f"{handle}t", size), [profile(handle)])
    collect_profiles(*handles)
    return start


def test_the_number_of_queries_does_not_grow_with_the_graph():
    counts = []
    for start, nodes in ((star("small", 1), 3), (star("large", 10), 111)):
        with recorded() as commands:
            assert len(nodes_of(start, hops=4)) == nodes
        counts.append(len(commands))
    assert counts[0] == counts[1]


def test_no_collection_is_scanned():
    tokens(["Acme"], [POST])
    collect_chain(3)
    with no_collection_scan():
        nodes_of(id_of("1", "content"), "content", hops=3)


@pytest.mark.parametrize("controls", [{}, {"listed": True}])
@pytest.mark.parametrize("approved", [False, True])
def test_a_famous_object_is_read_only_as_far_as_its_page(controls, approved):
    tokens(numbered("T", 400), [profile("famous"), profile("also")])
    collect_profiles("famous", "also")
    members = [id_of("famous"), id_of("also")]
    if approved:
        counts = {"token_count": 400, "listed_count": 400}
        rows(Group).insert_one({"_id": members[0], "object": "account", "members": members} | counts)
    with recorded() as commands:
        nodes_of(members[0], "account", **controls)
    (read,) = (each for each in commands if each.get("aggregate") == Tie._meta.db_table)
    statement = {name: read[name] for name in ("aggregate", "pipeline", "cursor")}
    plan = database().command("explain", statement, verbosity="executionStats")
    stats = plan.get("executionStats") or plan["stages"][0]["$cursor"]["executionStats"]
    assert PAGE < stats["totalKeysExamined"] < 3 * PAGE
