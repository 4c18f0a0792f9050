import pytest

from generators.transport.meter import Meter
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.world import EPOCH, Place
from tests.support.simulator import look_up

URL = "https://x.com/i/communities/77"


@pytest.fixture(autouse=True)
def place(upstream, person):
    person(bio="Founder")
    return upstream.world.add(
        Place(platform="x", id=77, handle="77", title="Acme fans", founder=11, members=40)
    )


def founder_fails(upstream, status):
    upstream.fault = lambda request, right: json({}, status) if "/user/" in request.path else right


def test_a_community_comes_with_its_whole_founder(upstream):
    venue = upstream.look_up(URL, upstream.full_config()).graph.bundles[0].venue
    assert (venue.platform_key, venue.title, venue.created_at) == ("77", "Acme fans", EPOCH)
    assert venue.metrics["members"] == 40
    assert venue.creator == upstream.look_up("https://x.com/Acme").graph.bundles[0].creator
    assert upstream.reread(venue, upstream.full_config()) == venue


def test_a_community_needs_paid_calls(upstream):
    assert upstream.look_up(URL).status == "skipped_paid"
    assert upstream.requests == []


def test_paid_calls_without_the_key_name_the_missing_setting(upstream):
    cause = upstream.look_up(URL, upstream.config(paid=True)).cause
    assert cause == "credential_missing:SOCIALGRAPH_TWITTERAPI_KEY"


def test_a_missing_community_is_not_found(upstream, place):
    place.state = "gone"
    assert upstream.look_up(URL, upstream.full_config()).cause == "no_such_community"


def test_a_founder_who_cannot_be_read_leaves_a_gap(upstream):
    founder_fails(upstream, 503)
    meter = Meter()
    result = upstream.run(lambda processor: look_up(processor, URL, meter), upstream.full_config())
    assert (result.graph.bundles[0].venue.creator, meter.gap) == (None, True)


def test_a_key_rejected_on_the_founder_is_raised(upstream):
    founder_fails(upstream, 401)
    assert upstream.look_up(URL, upstream.full_config()).cause == "credential_rejected"
