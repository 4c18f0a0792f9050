import re

import pytest
from django.urls import get_resolver

from tests.support.command_line import ROOT, CommandLine

BEHIND_A_PROXY = {"SOCIALGRAPH_ALLOWED_HOSTS": "graph.example.com", "SOCIALGRAPH_HTTPS": "on"}
OIDC = {"SOCIALGRAPH_OIDC_CLIENT_ID": "app", "SOCIALGRAPH_OIDC_CLIENT_SECRET": "secret"}
ASK = """
from django.test import Client
for scheme in ("http", "https"):
    reply = Client().get("/sign-in/", headers={"Host": "graph.example.com", "X-Forwarded-Proto": scheme})
    secure = [cookie["secure"] for cookie in reply.cookies.values()]
    print(reply.status_code, "Strict-Transport-Security" in reply, secure)
"""


def paths(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        path = prefix + re.sub(r"\(\?P<.*?\)|<.*?>", "0" * 24, str(entry.pattern).strip("^$"))
        yield from paths(entry, path) if hasattr(entry, "url_patterns") else [path]


def test_the_deployment_check_finds_nothing_behind_a_proxy():
    done = CommandLine(**BEHIND_A_PROXY)("check", "--deploy", "--fail-level=WARNING")
    assert done.stdout == "System check identified no issues (0 silenced).\n", done.stderr


def test_behind_a_proxy_only_https_is_served(cli):
    assert cli("shell", "-v0", "-c", ASK, env=BEHIND_A_PROXY).stdout == "301 False []\n200 True [True]\n"


def test_every_route_has_the_strict_policy(client_as, admin):
    client = client_as(admin)
    (policy,) = {client.get(path).get("Content-Security-Policy") for path in paths(get_resolver())}
    sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
    assert "default-src 'self'" in policy
    assert sources == {"'self'", "'none'", "data:"}


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"SOCIALGRAPH_OIDC_ISSUER": "https://id.example"}, "SOCIALGRAPH_OIDC_CLIENT_ID"),
        ({"SOCIALGRAPH_OIDC_ISSUER": "http://id.example"} | OIDC, "https://"),
    ],
)
def test_half_set_up_single_sign_on_stops_the_start(cli, variables, said):
    done = cli("export", "tokens", env=variables)
    assert done.stderr.startswith("A setting is wrong")
    assert said in done.stderr


def test_the_settings_page_names_every_variable():
    def variables(*files):
        return {name for file in files for name in re.findall(r"SOCIALGRAPH_\w+", file.read_text())}

    used = variables(*ROOT.glob("socialgraph/**/*.py"), *ROOT.glob("generators/**/*.py"))
    assert used - variables(ROOT / "docs" / "settings.md") == set()
