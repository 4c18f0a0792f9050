from datetime import UTC, datetime

import pytest

from socialgraph.intake.times import BadTime, launch_time


@pytest.mark.parametrize(
    "text",
    [
        "2024-11-23T13:09:00Z",
        "2024-11-23 13:09:00.000 UTC",
        "2024/11/23 22:09 GMT+9",
        "2024. 11. 23. 13:09",
        "23.11.2024 13:09",
        "11/23/2024 1:09 PM",
        "Nov 23, 2024 13:09",
        1732367340,
        "1732367340000",
    ],
)
def test_every_clear_spelling_gives_the_same_time(text):
    assert launch_time(text) == datetime(2024, 11, 23, 13, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    "text", ["01/02/2024", "23/11/24", "Nov 2024", "45610.9", "2024-11-23 13:09 CST", "soon"]
)
def test_an_unclear_time_is_refused_with_the_fix(text):
    with pytest.raises(BadTime, match="as in"):
        launch_time(text)
