from datetime import UTC, datetime

import pytest

from socialgraph.intake.times import BadTime, date_order_shown, launch_time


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
        "Nov-23-2024 01:09:00 PM +UTC",
        "2024. 11. 23 (토) 오후 1:09:00",
        "2024-11-23 13.09",
        "2024-11-23 22:09 (KST)",
        "2024-11-23 22:09 UTC +9",
        "2024-11-23 22:09 UTC+09:00",
        "2024-11-23 22:09 (UTC+9)",
        "2024-11-23 22:09:00 +0900 KST",
        "2024-11-23 22:09 +09:00 (KST)",
        "2024-11-23 22:09 GMT+09:00 (Korean Standard Time)",
        "Sat Nov 23 2024 08:09:00 GMT-0500 (Eastern Standard Time)",
        1732367340,
        "45619.547916666664",
        "1732367340000",
    ],
)
def test_every_clear_spelling_gives_the_same_time(text):
    assert launch_time(text) == datetime(2024, 11, 23, 13, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    ["01/02/2024", "23/11/24", "Nov 2024", "12345", "2024-11-23 13:09 CST", "2024-11-23 13:09 (EST)", "soon"],
)
def test_an_unclear_time_is_refused_with_the_fix(text):
    with pytest.raises(BadTime, match="as in"):
        launch_time(text)


@pytest.mark.parametrize(
    ("column", "order"),
    [
        (["04/03/2024", None, "25.11.2024 08:05"], "day-first"),
        (["11/25/2024", "3/4/2024"], "month-first"),
        (["25/11/2024", "11/25/2024"], ""),
        (["04/03/2024", "25/11/24", "2024-11-25"], ""),
    ],
)
def test_a_column_shows_its_date_order_only_beyond_doubt(column, order):
    assert date_order_shown(column) == order


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("04/03/2024 23:00", "day-first"),
        ("3/4/24 11:00 PM", "month-first"),
        ("2024-03-04 23:00", "day-first"),
    ],
)
def test_a_known_order_settles_a_date(text, order):
    assert launch_time(text, order) == datetime(2024, 3, 4, 23, tzinfo=UTC)


def test_a_date_against_the_known_order_is_refused():
    with pytest.raises(BadTime, match="not day-first"):
        launch_time("11/25/2024", "day-first")


@pytest.mark.parametrize(
    ("text", "zone"), [("2024-11-23 UTC", ""), ("Nov 23, 2024 (EST)", ""), ("2024-11-23", "CET")]
)
def test_a_bare_date_is_read_whatever_its_zone(text, zone):
    assert launch_time(text, zone=zone) == datetime(2024, 11, 23, tzinfo=UTC)
