from socialgraph.locks import LEASE, holding, this_process
from socialgraph.mongo import now


def test_a_lock_has_one_holder_and_is_free_afterwards(db):
    with holding("a") as first, holding("a") as second, holding("b") as other:
        assert (first, second, other) == (True, False, True)
    with holding("a") as later:
        assert later


def test_the_lock_of_a_silent_holder_is_taken_over(db):
    db.locks.insert_one({"_id": "a", "holder": None, "until": now() - LEASE, **this_process()})
    with holding("a") as held:
        assert held
