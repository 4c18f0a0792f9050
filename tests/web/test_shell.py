import pytest
from django.test import Client
from django.views.defaults import server_error

from socialgraph.web.htmx import wants_fragment


@pytest.mark.parametrize(
    ("headers", "fragment"),
    [
        ([], False),
        (["HX-Request"], True),
        (["HX-Request", "HX-Boosted"], False),
        (["HX-Request", "HX-History-Restore-Request"], False),
    ],
)
def test_only_a_plain_htmx_request_gets_a_fragment(rf, headers, fragment):
    assert wants_fragment(rf.get("/", headers=dict.fromkeys(headers, "true"))) is fragment


@pytest.mark.parametrize("path", ["/sign-in/", "/no-such-page/"])
def test_pages_forbid_inline_and_outside_code(client, db, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("demo", [True, False])
def test_only_the_demo_has_the_banner(client, db, settings, demo):
    settings.DEMO = demo
    assert ("Demo data" in client.get("/sign-in/").text) is demo


def test_a_missing_page_keeps_the_menu(client_as, operator):
    response = client_as(operator).get("/no-such-page/")
    assert response.status_code == 404
    assert "Sign out" in response.text


def test_the_server_error_page_needs_no_database(rf):
    assert "Something broke" in server_error(rf.get("/")).text


def test_a_form_without_its_token_is_refused_in_plain_words(db):
    assert "form has expired" in Client(enforce_csrf_checks=True).post("/sign-in/").text


def test_a_refused_address_says_what_was_wrong_with_it(client_as, operator):
    response = client_as(operator).get("/?status=gone")
    assert response.status_code == 400
    assert "A status is one of" in response.text and "ALLOWED_HOSTS" not in response.text


def test_a_refused_host_is_not_repeated(client, db):
    response = client.get("/sign-in/", headers={"Host": "stranger.example"})
    assert response.status_code == 400 and "stranger" not in response.text
