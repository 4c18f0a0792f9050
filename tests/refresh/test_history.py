from datetime import timedelta
from itertools import pairwise

import pytest

from socialgraph.refresh import history
from tests.support.graphs import day


@pytest.mark.parametrize("length", [2, 200, 201, 298, 300, 480])
def test_a_series_of_any_length_is_thinned_evenly_to_its_newest_point(db, length):
    db.metric_series.insert_many(
        {"object_id": 1, "at": day(0) + timedelta(hours=n), "metrics": {"likes": n}} for n in range(length)
    )
    likes = history.series(history.points(1))["likes"]
    assert (len(likes), likes[0], likes[-1]) == (min(length, history.MOST_POINTS), 0, length - 1)
    steps = {after - before for before, after in pairwise(likes)}
    assert max(steps) - min(steps) <= 1
