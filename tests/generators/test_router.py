import hashlib
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators import router
from generators.platforms import PLATFORMS
from generators.router import classify

HERE = Path(__file__).parent
GROUPS = [json.loads(line) for line in (HERE / "url_groups.jsonl").read_text("utf-8").splitlines()]
TARGETS = [line.split("\t") for line in (HERE / "url_targets.tsv").read_text("utf-8").splitlines()]
EXAMPLES = [(kind, url) for kind, urls in router.examples().items() for url in urls]

# Add a line for a new version; never change an old one.
RESULTS_BY_VERSION = {"1": "ce5e8753cc56"}


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group["inputs"][0])
def test_the_spellings_of_a_group_share_one_target(group):
    found = [classify(text) for text in group["inputs"]]
    assert {each.source_type if each.url else "invalid" for each in found} == {group["expect"]}
    assert len({each.target for each in found}) == 1


def test_no_two_groups_share_a_target():
    targets = [target for group in GROUPS if (target := classify(group["inputs"][0]).target)]
    assert len(set(targets)) == len(targets)


@pytest.mark.parametrize("row", TARGETS, ids=lambda row: row[0])
def test_a_url_gets_its_kind_and_key(row):
    text, source_type, *key = row
    found = classify(text)
    assert found.url
    assert (found.source_type, found.source_key) == (source_type, key[0] if key else None)


@pytest.mark.parametrize(("kind", "url"), EXAMPLES)
def test_every_example_reaches_its_own_kind(kind, url):
    found = classify(url)
    assert found.source_type == kind
    assert kind.startswith(f"{found.platform}_")


def test_every_platform_has_routes():
    assert {classify(url).platform for _, url in EXAMPLES} == set(PLATFORMS)


def test_results_change_only_with_the_rules_version():
    texts = [url for _, url in EXAMPLES] + [row[0] for row in TARGETS]
    texts += [text for group in GROUPS for text in group["inputs"]]
    results = [(found.url, found.source_type, found.source_key) for found in map(classify, sorted(texts))]
    digest = hashlib.sha256(json.dumps(results).encode()).hexdigest()[:12]
    assert RESULTS_BY_VERSION.get(router.RULES_VERSION) == digest, f"give {digest} a new RULES_VERSION"


@pytest.mark.parametrize("text", ["twitter.com/acme", "https://x.com/acme?s=21", "no URL"])
def test_route_refuses_what_is_not_a_normal_form(text):
    with pytest.raises(ValueError, match="R-17"):
        router.route(text)


def test_route_takes_a_normal_form():
    assert router.route("https://x.com/Acme").source_key == "acme"


@pytest.mark.parametrize(
    "start",
    [
        "https://x.com/acme",
        "https://x.com/acme/status/20",
        "https://t.me/acme",
        "https://t.me/+AbCdEfGh",
        "https://discord.gg/AbC",
        "https://github.com/acme",
        "https://youtu.be/aBcDeFgHiJk",
        "https://reddit.com/r/acme",
        "https://tiktok.com/@acme",
        "https://instagram.com/acme",
    ],
)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(junk=st.text("aZ09_-.,:@$+=!é \\", max_size=40), last=st.sampled_from("aZ0é"))
def test_a_bad_name_or_id_is_never_cut_down_to_a_valid_one(start, junk, last):
    key = classify(start + junk + last).source_key
    assert key is None or key.lower() == (classify(start).source_key + junk + last).lower()


@pytest.mark.parametrize(
    ("platform", "handle", "url"),
    [
        ("x", " @Acme ", "https://x.com/Acme"),
        ("x", "home", None),
        ("x", "acme/media", None),
        ("x", "two words", None),
        ("telegram", "+AbCdEfGh12", "https://t.me/+AbCdEfGh12"),
        ("tiktok", "acme.coin", "https://www.tiktok.com/@acme.coin"),
        ("reddit", "r/Acme", "https://www.reddit.com/r/Acme"),
        ("reddit", "acme", None),
        ("discord", "acme", None),
        ("elsewhere", "acme", None),
    ],
)
def test_a_bare_handle_becomes_a_url_where_it_has_one_reading(platform, handle, url):
    assert router.profile_url(platform, handle) == url


@pytest.mark.parametrize(
    ("text", "name"),
    [("@Acme", "acme"), ("https://@Acme_1 ", "acme_1"), ("Acme", None), ("@a b", None), ("@...", None)],
)
def test_only_a_name_after_an_at_sign_is_a_bare_handle(text, name):
    assert router.bare_handle(text) == name


@pytest.mark.parametrize(
    ("url", "handle", "author"),
    [
        ("x.com/Acme", "acme", None),
        ("x.com/i/user/123", None, None),
        ("x.com/Acme/status/20", None, "acme"),
        ("x.com/i/status/20", None, None),
        ("t.me/Acme", "acme", None),
        ("youtube.com/@Acme", "acme", None),
        ("youtube.com/user/Acme", None, None),
        ("reddit.com/u/Acme", "acme", None),
        ("tiktok.com/@Acme/video/7400000000000000001", None, "acme"),
        ("instagram.com/Acme/p/DAbCdEfGhIj", None, "acme"),
        ("example.com/Acme", None, None),
    ],
)
def test_a_url_tells_the_handle_or_the_author_that_it_names(url, handle, author):
    assert (router.handle_of(classify(url).target), router.named_author(url)) == (handle, author)


@pytest.mark.parametrize(
    ("url", "shape"),
    [
        ("https://twitter.com/i/spaces/1AbCd/peek", "x.com/i/spaces/*"),
        ("https://www.instagram.com/stories/acme/1/", "instagram.com/stories/*"),
        ("https://x.com/home?lang=en", "x.com/home"),
        ("https://t.me/", "t.me"),
    ],
)
def test_a_shape_leaves_out_names_and_ids(url, shape):
    assert router.shape(url) == shape


def test_the_manual_shows_every_kind_with_its_key():
    manual = (HERE.parents[1] / "docs" / "platforms.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| `(.+)` \| `(.+)` \|$", manual, re.MULTILINE)
    assert {kind for kind, _, _ in rows} == set(router.examples())
    assert [(classify(url).source_type, url, classify(url).source_key) for _, url, _ in rows] == rows
