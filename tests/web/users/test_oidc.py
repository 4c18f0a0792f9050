import subprocess
import sys

import httpx
import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User

from socialgraph.runtime.ports import free_port, is_free
from socialgraph.web.access import role_of
from socialgraph.web.users import oidc
from tests.support.command_line import wait_for
from tests.support.users import PASSWORD


@pytest.fixture(scope="module")
def issuer():
    port = free_port()
    command = [sys.executable, "-m", "oidc_provider_mock", f"--port={port}", "--require-nonce=true"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as provider:
        try:
            wait_for(lambda: not is_free(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            provider.terminate()


@pytest.fixture(autouse=True)
def switched_on(db, settings, issuer):
    settings.OIDC_ISSUER, settings.OIDC_RP_CLIENT_ID, settings.OIDC_RP_CLIENT_SECRET = issuer, "app", "secret"
    settings.AUTHENTICATION_BACKENDS = [*settings.AUTHENTICATION_BACKENDS, f"{oidc.__name__}.Backend"]
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "testserver"]


@pytest.fixture
def vouch(client, issuer):
    """Signs in at the provider. Returns the URL that it sends the browser back to."""

    def at_provider(subject="1", email="kim@example.com", verified=True, then="/search/"):
        claims = {"email": email} | ({} if verified is None else {"email_verified": verified})
        httpx.put(f"{issuer}/users/{subject}", json=claims).raise_for_status()
        form = client.get("/sign-in/oidc/", {"next": then}).url
        return httpx.post(form, data={"sub": subject}).headers["Location"]

    return at_provider


@pytest.fixture
def invited(admin):
    admin.email = "kim@example.com"
    admin.save()
    return admin


def refusal(client, url):
    page = client.get(url, follow=True)
    assert get_user(client).is_anonymous
    return page.text


def test_an_invited_person_becomes_that_user_and_lands_where_they_wanted(client, vouch, invited):
    assert client.get(vouch(email="Kim@Example.com")).url == "/search/"
    assert get_user(client) == invited


def test_a_stranger_gets_no_account(client, vouch):
    assert "no account here yet" in refusal(client, vouch())
    assert not User.objects.exists()


def test_a_listed_domain_gets_an_operator_with_no_password(client, vouch, settings):
    settings.OIDC_DOMAINS = ["example.com"]
    client.get(vouch())
    assert (role_of(get_user(client)), get_user(client).has_usable_password()) == ("operator", False)


@pytest.mark.parametrize("email", ["kim@notexample.com", "kim@example.com.test", "example.com", ""])
def test_a_domain_must_match_whole(client, vouch, settings, admin, email):
    settings.OIDC_DOMAINS = ["example.com"]
    assert "no account here yet" in refusal(client, vouch(email=email))


@pytest.mark.parametrize(
    "claims",
    [{"verified": False}, {"verified": None}, {"verified": "false"}, {"email": "\u212aim@example.com"}],
)
def test_an_unconfirmed_address_takes_over_nobody(client, vouch, invited, claims):
    assert "did not confirm" in refusal(client, vouch(**claims))


def test_a_username_that_looks_like_the_address_is_not_taken_over(client, vouch, settings):
    settings.OIDC_DOMAINS = ["example.com"]
    local = User.objects.create_superuser("kim@example.com")
    client.get(vouch())
    assert get_user(client).is_authenticated
    assert get_user(client) != local


def test_an_address_that_changes_hands_does_not_take_the_account_along(client, vouch, invited):
    client.get(vouch("1"))
    client.logout()
    assert "Another person" in refusal(client, vouch("2"))
    client.get(vouch("1", "renamed@example.com"))
    assert get_user(client) == invited


def test_deactivating_a_user_ends_their_session_and_their_sign_in(client, vouch, invited):
    client.get(vouch())
    User.objects.update(is_active=False)
    assert get_user(client).is_anonymous
    assert "deactivated" in refusal(client, vouch())


@pytest.mark.parametrize("claim", ["aud", "iss", "sub"])
def test_a_token_about_anything_else_is_refused(client, vouch, invited, monkeypatch, claim):
    verify = oidc.Backend.verify_token
    monkeypatch.setattr(oidc.Backend, "verify_token", lambda *a, **k: verify(*a, **k) | {claim: "other"})
    assert "did not work" in refusal(client, vouch())


def test_the_way_back_works_only_in_the_browser_that_left(client, vouch, invited):
    back = vouch()
    client.cookies.clear()
    assert "did not work" in refusal(client, back)


def test_sign_in_never_leads_to_another_site(client, vouch, invited):
    assert client.get(vouch(then="https://elsewhere.example/")).url == "/"


def test_passwords_still_work_while_the_provider_is_down(client, settings, admin):
    settings.OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert "did not work" in refusal(client, "/sign-in/oidc/")
    assert "is wrong" in client.post("/sign-in/", {"username": "admin", "password": "wrong"}).text
    client.post("/sign-in/", {"username": "admin", "password": PASSWORD})
    assert get_user(client) == admin


def test_it_is_absent_until_it_is_set_up(client, settings):
    settings.OIDC_ISSUER = ""
    assert "single sign-on" not in client.get("/sign-in/").text
    assert client.get("/sign-in/oidc/").status_code == 404


def test_an_admin_invites_by_address_and_unties_by_changing_it(client, client_as, vouch, admin):
    form = {"username": "kim", "role": "staff", "email": "Kim@example.com", "is_active": "on"}
    client_as(admin).post("/users/add/", form)
    client.get(vouch())
    kim = get_user(client)
    assert role_of(kim) == "staff"
    client.logout()
    client_as(admin).post(f"/users/{kim.pk}/", form | {"email": "other@example.com"})
    assert "no account here yet" in refusal(client, vouch())
