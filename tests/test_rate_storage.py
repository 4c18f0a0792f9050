import time

from limits import parse
from limits.strategies import MovingWindowRateLimiter

from socialgraph.rate_storage import rate_storage


def test_a_window_that_has_just_emptied_can_be_read(db):
    limiter, pace = MovingWindowRateLimiter(rate_storage()), parse("1/second")
    limiter.hit(pace, "acme")
    db.rate_windows.update_many({}, {"$set": {"entries": [time.time() - 2]}})
    window = limiter.get_window_stats(pace, "acme")
    assert window.remaining == 1
    assert window.reset_time <= time.time()
