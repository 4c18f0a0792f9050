from unittest.mock import patch

import pytest
from pymongo.errors import AutoReconnect, OperationFailure

from socialgraph import changes, schedule


def test_finishing_waits_for_the_database_and_for_another_process():
    with patch.object(changes, "catch_up_all", side_effect=[AutoReconnect(), False, True]) as catch_up:
        schedule.finish_following()
    assert catch_up.call_count == 3


def test_a_failure_that_is_no_outage_ends_the_wait():
    with (
        patch.object(changes, "catch_up_all", side_effect=OperationFailure("refused", 13)),
        pytest.raises(OperationFailure),
    ):
        schedule.finish_following()
