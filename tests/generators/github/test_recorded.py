from datetime import UTC, datetime

import pytest

from generators.contract.results import NoGraph
from socialgraph.demo.simulator.messages import Response, json

SERVED = {
    "/repos/jenkinsci/jenkins": "repo_jenkinsci_jenkins",
    "/repos/hub4j-test-org/jenkins": "repo_fork_hub4j-test-org_jenkins",
    "/repos/octocat/hello-world": "repo_octocat_Hello-World",
    "/repos/redasers/phishing-detection": "moved_301_ReDASers",
    "/repositories/146139403": "repo_by_id_146139403",
    "/users/jenkinsci": "user_jenkinsci",
    "/users/hub4j-test-org": "user_hub4j-test-org",
    "/users/octocat": "user_octocat",
    "/users/redasers": "user_ReDASers",
    "/users/jacquev6": "user_jacquev6",
    "/user/583231": "user_by_id_583231",
    "/gists/6296732": "gist_fork_6296732",
    # We never call /orgs; its reply stands in for a changed shape of /users.
    "/users/github": "org_github",
}
FAILURES = {
    "error_401_bad_credentials": NoGraph("error", "credential_rejected"),
    "error_403_rate_limit": NoGraph("error", "rate_limited", 60),
    "error_403_tos_block": NoGraph("blocked", "terms_of_service_block"),
    "error_404_user": NoGraph("not_found", "no_such_repository"),
    "error_451_dmca": NoGraph("blocked", "dmca_takedown"),
}


@pytest.fixture(autouse=True)
def folder(shared, upstream):
    folder = shared / "recorded" / "github"

    def serve(request, _world):
        if request.path not in SERVED:
            return json({"message": "Not Found"}, 404)
        body = (folder / f"{SERVED[request.path]}.json").read_bytes()
        if SERVED[request.path].startswith("moved"):
            return Response(301, body, {"Location": "https://api.github.com/repositories/146139403"})
        return Response(200, body)

    upstream.hosts["api.github.com"] = serve
    return folder


def test_every_recording_is_covered(folder):
    assert {file.stem for file in folder.glob("*.json")} == {*SERVED.values(), *FAILURES}


@pytest.mark.parametrize(
    ("url", "keys"),
    [
        ("github.com/jenkinsci/jenkins", [("repo:1103607", "107424")]),
        ("github.com/hub4j-test-org/jenkins", [("repo:19650295", "7544739"), ("repo:1103607", "107424")]),
        ("github.com/octocat/Hello-World.git", [("repo:1296269", "583231")]),
        ("github.com/ReDASers/Phishing-Detection", [("repo:146139403", "67067070")]),
        ("gist.github.com/jacquev6/6296732", [("gist:6296732", "327146")]),
    ],
)
def test_a_recorded_url_gives_its_chain(upstream, url, keys):
    bundles = upstream.look_up(url).graph.bundles
    assert [(bundle.content.platform_key, bundle.creator.platform_key) for bundle in bundles] == keys


def test_a_recorded_repository_is_mapped_field_by_field(upstream):
    [bundle] = upstream.look_up("github.com/jenkinsci/jenkins").graph.bundles
    assert bundle.content.metrics == {"stars": 21648, "forks": 8404, "open_issues": 82, "size_kb": 155204}
    assert bundle.content.published_at == datetime(2010, 11, 22, 21, 21, 23, tzinfo=UTC)
    assert bundle.creator.outbound_urls == ("https://jenkins.io/", "https://x.com/jenkinsci")
    assert bundle.creator.data["organisation"] is True


def test_an_account_by_id_differs_only_in_its_numbers(upstream):
    account = upstream.look_up("github.com/octocat").graph.bundles[0].creator
    again = upstream.reread(account)
    assert (again.platform_key, again.name, again.data) == (account.platform_key, account.name, account.data)
    assert (account.metrics["followers"], again.metrics["followers"]) == (4752, 3222)


def test_a_profile_without_its_bio_makes_no_shell(upstream):
    assert upstream.look_up("github.com/github") == NoGraph("error", "upstream_unavailable:changed_shape")


@pytest.mark.parametrize("name", FAILURES)
def test_a_recorded_failure_gives_its_result(upstream, folder, name):
    answer = Response(int(name.split("_")[1]), (folder / f"{name}.json").read_bytes())
    upstream.fault = lambda _request, _right: answer
    assert upstream.look_up("github.com/acme/widget") == FAILURES[name]
