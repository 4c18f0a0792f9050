import random

from benchmarks.faults import compare
from generators import router


def test_a_run_with_faults_and_kills_ends_as_a_clean_one():
    chance = random.Random(3)
    examples = [url for urls in router.examples().values() for url in urls]
    forms = ["https://x.com/acme{}", "https://t.me/acme{}", "https://site{}.example.com/"]
    forms += ["https://x.com/a/status/18000000000000{:05}", "https://www.tiktok.com/@acme{}"]
    tokens = [
        {
            "chain": "base",
            "address": f"0x{n + 1:040x}",
            "urls": [chance.choice(forms).format(chance.randrange(400)) for _ in range(2)]
            + [examples[n % len(examples)]],
        }
        for n in range(500)
    ]
    result = compare(tokens, collector_kills=3, database_kills=1, seconds_between=1)
    assert result["examples"] == []
    assert result["facts_compared"] > 2000
    assert result["kills_with_work_left"] > 0
    assert result["paid_calls_without_a_reservation"] == 0
