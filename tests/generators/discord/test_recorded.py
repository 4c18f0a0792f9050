from datetime import date

import pytest

from generators.contract.results import NoGraph
from tests.support.answers import answer, needs_recordings, recorded, unnamed_recordings

pytestmark = needs_recordings

# Key, handle, members and the day on which it was made.
SERVERS = {
    "invite_vanity_python.json": ("267624335836053506", "python", 429201, date(2017, 1, 8)),
    "invite_with_inviter.json": ("165176875973476352", None, None, date(2016, 3, 31)),
    "invite_expiring_with_counts.json": ("1046920999469330512", "alien", 100, date(2022, 11, 28)),
}
OTHERS = {
    "invite_friend.json": NoGraph("not_found", "invite_to_no_server"),
    "error_404_unknown_invite.json": NoGraph("not_found", "no_such_invite"),
    "error_404_expired_invite.json": NoGraph("not_found", "invite_expired"),
    "error_429_rate_limit.json": NoGraph("error", "rate_limited", 64.57),
}


def replay(upstream, name):
    status = int(name.split("_")[1]) if name.startswith("error") else 200
    answer(upstream, {"/": recorded("discord", name, status)})
    return upstream.look_up("https://discord.gg/acme")


def test_every_recording_is_covered():
    assert unnamed_recordings("discord", __file__) == set()


@pytest.mark.parametrize("name", SERVERS)
def test_a_recorded_invite_gives_its_server_and_not_its_inviter(upstream, name):
    [venue] = replay(upstream, name).graph.bundles[0].objects()
    facts = venue.platform_key, venue.handle, venue.metrics["members"], venue.created_at.date()
    assert facts == SERVERS[name]


@pytest.mark.parametrize("name", OTHERS)
def test_a_recording_without_a_server_gives_its_result(upstream, name):
    assert replay(upstream, name) == OTHERS[name]
