from datetime import date

import pytest

from generators.contract.results import NoGraph
from socialgraph.demo.simulator.messages import Response

# Key, handle, members and the day on which it was made.
SERVERS = {
    "invite_vanity_python": ("267624335836053506", "python", 429201, date(2017, 1, 8)),
    "invite_with_inviter": ("165176875973476352", None, None, date(2016, 3, 31)),
    "invite_expiring_with_counts": ("1046920999469330512", "alien", 100, date(2022, 11, 28)),
}
OTHERS = {
    "invite_friend": NoGraph("not_found", "invite_to_no_server"),
    "error_404_unknown_invite": NoGraph("not_found", "no_such_invite"),
    "error_404_expired_invite": NoGraph("not_found", "invite_expired"),
    "error_429_rate_limit": NoGraph("error", "rate_limited", 64.57),
}


@pytest.fixture
def folder(shared):
    return shared / "recorded" / "discord"


def replay(upstream, folder, name):
    status = int(name.split("_")[1]) if name.startswith("error") else 200
    upstream.fault = lambda _request, _right: Response(status, (folder / f"{name}.json").read_bytes())
    return upstream.look_up("https://discord.gg/acme")


def test_every_recording_is_covered(folder):
    assert {file.stem for file in folder.glob("*.json")} == {*SERVERS, *OTHERS}


@pytest.mark.parametrize("name", SERVERS)
def test_a_recorded_invite_gives_its_server_and_not_its_inviter(upstream, folder, name):
    [venue] = replay(upstream, folder, name).graph.bundles[0].objects()
    assert (venue.platform_key, venue.handle, venue.metrics["members"], venue.created_at.date()) == SERVERS[
        name
    ]


@pytest.mark.parametrize("name", OTHERS)
def test_a_recording_without_a_server_gives_its_result(upstream, folder, name):
    assert replay(upstream, folder, name) == OTHERS[name]
