from datetime import timedelta

import pytest

from socialgraph.collection.settling import Settling
from socialgraph.mongo import now


@pytest.mark.parametrize(("other", "expected"), [(3, 20), (15, 15), (21, 20)])
def test_a_last_try_joins_another_tokens_only_in_the_second_half_of_its_wait(other, expected):
    at, target = now(), "x_profile:acme"
    verdict = {"at": at, "status": "not_found", "cause": "no_such_account", "attempted": True}
    url = {"url": "https://x.com/acme", "target": target, "status": "not_found", "attempts": 2, "streak": 2}
    Settling(target, verdict, at, False, [at + timedelta(hours=other)], None).settle({"_id": 1}, url)
    assert url["next_attempt_at"] == at + timedelta(hours=expected)
