import json
from collections import Counter

import pytest

from generators.router import classify, route, shape


@pytest.fixture(scope="module")
def classified(shared):
    with (shared / "corpus" / "tokens.jsonl").open(encoding="utf-8") as lines:
        return Counter(classify(text) for line in lines for text in json.loads(line)["urls"])


def test_every_real_url_routes_as_its_normal_form_does(classified):
    assert [found for found in classified if found.url and route(found.url) != found] == []


def test_the_only_common_shapes_without_a_kind_are_home_pages(classified):
    shapes = Counter(shape(found.url) for found in classified.elements() if found.url and not found.target)
    assert {name for name, count in shapes.items() if count >= 100} == {"x.com", "t.me"}
