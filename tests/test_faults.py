from benchmarks.faults import compare
from benchmarks.rig.corpus import invented


def test_a_run_with_faults_and_kills_ends_as_a_clean_one():
    result = compare(invented(500), collector_kills=3, database_kills=1, seconds_between=1)
    assert result["examples"] == []
    assert result["facts_compared"] > 2000
    assert result["kills_with_work_left"] > 0
    assert 0 < result["most_of_a_budget_spent"] <= 1
    assert result["paid_calls_without_a_reservation"] == 0
