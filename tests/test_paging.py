import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from socialgraph import paging


@settings(derandomize=True, max_examples=20, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.integers(0, 3), max_size=20), st.sampled_from([1, -1]), st.integers(1, 5))
def test_pages_give_every_row_once_and_in_order(db, ranks, direction, size):
    db.scratch.delete_many({})
    for id, rank in enumerate(ranks):
        db.scratch.insert_one({"_id": id, "rank": rank})
    order, seen, cursor = [("rank", direction), ("_id", 1)], [], None
    while True:
        page = paging.page(db.scratch, {}, order, cursor, size)
        seen += page.items
        if not (cursor := page.cursor):
            break
    assert seen == list(db.scratch.find(sort=order))


@pytest.mark.parametrize("cursor", ["junk", "é", paging.encode([{"$ne": 1}]), paging.encode([1, 2])])
def test_a_cursor_that_we_did_not_make_is_refused(cursor):
    with pytest.raises(paging.BadCursor):
        paging.decode(cursor, 1)
