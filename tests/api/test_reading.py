from bson import ObjectId

from tests.support import queries
from tests.support.exploring import lister
from tests.support.graphs import add_token, day


def names(items):
    return [item.get("token", item)["name"] for item in items]


def test_the_cursor_walks_every_token_once_newest_first(api):
    for number in range(5):
        add_token(f"T{number}", launched_at=day(number))
    assert names(api.all_of("/tokens", limit=2)) == ["T4", "T3", "T2", "T1", "T0"]


def test_filters_narrow_the_token_list(api, world):
    assert names(api.all_of("/tokens", signal="reused")) == ["Second"]
    assert names(api.all_of("/tokens", status="pending", platform="x", chain="Base")) == ["Waiting"]
    assert names(api.all_of("/tokens", q="fir")) == ["First"]


def test_an_operator_in_a_search_stays_text(api):
    add_token('{"$ne": null}')
    add_token("Other")
    assert names(api.all_of("/tokens", q='{"$ne": null}')) == ['{"$ne": null}']


def test_a_token_has_its_urls_with_their_objects(api, world):
    token = api.read(f"/tokens/{world.second}")
    assert (token["id"], token["launched_at"]) == (str(world.second), "2024-01-03T00:00:00Z")
    assert [url["status"] for url in token["social_urls"]] == ["ok", "ok", "ok", "invalid"]
    post = token["social_urls"][1]
    assert [each["label"] for each in post["listed"]] == ["Post p1", "@user7"]
    assert [each["label"] for each in post["quoted"]] == ["Post p2", "@user8"]


def test_a_token_has_its_signals_in_brief_and_in_full(api, world):
    token = api.read(f"/tokens/{world.second}")
    assert (token["settled"], token["signals"]) == (True, {"earlier": 1, "flags": ["reused"]})
    assert token["answer"][0]["object_id"] == str(world.account)
    assert "First" in " ".join(fact["sentence"] for fact in token["answer"][0]["facts"])


def test_links_are_paged_with_their_depths(api, world):
    links = api.all_of(f"/tokens/{world.second}/links", limit=3)
    assert sorted(link["link_depth"] for link in links) == [0, 0, 0, 0, 0, 1, 1]


def test_any_spelling_of_a_url_finds_its_object_and_listers(api, world):
    found = api.read("/lookup", q="twitter.com/ACME?s=21")
    assert [hit["id"] for hit in found["objects"]] == [str(world.account)]
    assert names(found["listers"]["items"]) == ["First", "Second"]


def test_a_handle_finds_its_account(api, world):
    [hit] = api.read("/lookup", q="@acme")["objects"]
    assert (hit["label"], hit["exact"], hit["token_count"]) == ("@acme", True, 2)


def test_each_kind_of_object_has_its_own_fields(api, world):
    assert api.read(f"/objects/account/{world.account}")["handle"] == "acme"
    assert api.read(f"/objects/venue/{world.venue}")["title"] == "Venue v1"
    assert api.read(f"/objects/content/{world.post}")["parent_content_id"] == str(world.original)


def test_an_object_says_which_token_was_first(api, world):
    facts = {fact["kind"]: fact["values"] for fact in api.read(f"/objects/account/{world.account}")["answer"]}
    assert facts["first"]["token_id"] == str(world.first)


def test_an_objects_tokens_come_in_either_order(api, world):
    path = f"/objects/account/{world.account}/tokens"
    assert names(api.all_of(path, limit=1)) == ["First", "Second"]
    assert names(api.all_of(path, order="newest")) == ["Second", "First"]


def test_the_raw_view_leaves_an_approved_group_out(api, world):
    path = f"/objects/account/{world.twins[0]}/tokens"
    assert [api.read(path, raw=raw)["total"]["number"] for raw in (False, True)] == [2, 1]


def test_a_chain_is_read_in_both_directions(api, world):
    chain = api.read(f"/objects/content/{world.post}/chain")
    assert [(post["text"], post["author"]["label"]) for post in chain["contents"]] == [
        ("Post p1", "@user7"),
        ("Post p2", "@user8"),
    ]
    assert [post["text"] for post in api.all_of(f"/objects/content/{world.original}/quoted-by")] == [
        "Post p1"
    ]


def test_metrics_are_dated_points(api, world):
    points = api.read(f"/objects/account/{world.account}/metrics")["points"]
    assert points == [{"at": "2024-01-02T00:00:00Z", "metrics": {"followers": 10}}]


def test_overlap_names_what_is_shared(api, world):
    [other] = api.all_of(f"/tokens/{world.second}/overlap")
    assert (other["token"]["name"], other["shared"][0]["theirs"]["stored"]["label"]) == ("First", "@acme")


def test_two_tokens_are_compared(api, world):
    comparison = api.read(f"/tokens/{world.first}/overlap/{world.second}")
    assert [len(comparison[side]) for side in ("shared", "only_mine", "only_theirs")] == [1, 0, 6]


def test_the_most_shared_are_ranked_within_a_period(api, world):
    [share] = api.all_of("/shared", period="month", on="2024-01-15")
    assert (share["stored"]["label"], share["tokens"]) == ("@acme", 2)


def test_an_id_of_another_kind_is_not_found(api, world):
    assert api.get(f"/objects/venue/{world.account}").status_code == 404
    assert api.get(f"/tokens/{ObjectId()}/links").status_code == 404


def test_the_token_list_costs_the_same_few_indexed_queries_however_long(api):
    def cost():
        with queries.no_collection_scan() as commands:
            api.read("/tokens")
        return len(commands)

    lister("One", 1)
    api.read("/tokens")
    few = cost()
    for number in range(8):
        lister(f"More {number}", 2)
    assert cost() == few <= 4
