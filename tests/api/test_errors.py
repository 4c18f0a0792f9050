import pytest
from django.test import Client
from pymongo.errors import AutoReconnect

from socialgraph.api import limits
from socialgraph.browse import token_list
from tests.support.api import Caller, error_of


@pytest.mark.parametrize("path", ["/api", "/api/", "/api/v1/", "/api/v2/tokens", "/api/v1/tokens/12"])
def test_an_unknown_path_is_not_found(db, path):
    assert error_of(Client(enforce_csrf_checks=True).post(path), 404)["code"] == "not_found"


def test_a_wrong_method_is_told_the_right_ones(api):
    response = api.post("/tokens", method="delete")
    error_of(response, 405)
    assert set(response["Allow"].split(", ")) == {"GET", "POST"}


def test_a_signed_in_browser_is_no_key(client_as, admin):
    response = client_as(admin).get("/api/v1/tokens")
    assert (error_of(response, 401)["code"], response["WWW-Authenticate"]) == ("no_key", "Bearer")


def test_the_role_is_checked_before_the_body_is_read(operator):
    assert error_of(Caller(operator).post("/tokens", "{"), 403)["message"] == "This needs the staff role."


@pytest.mark.parametrize(
    ("name", "value"),
    [("cursor", "x"), ("limit", 201), ("status", "fine"), ("staus", "ok"), ("q", "\0"), ("q", ["a", "b"])],
)
def test_a_wrong_parameter_is_named(api, name, value):
    assert error_of(api.get("/tokens", **{name: value}), 422)["fields"][0]["field"] == f"query.{name}"


@pytest.mark.parametrize("body", ["{", b"\xff", "1" * 5000], ids=["cut", "bytes", "digits"])
def test_a_body_that_is_not_json_is_unreadable(api, body):
    assert error_of(api.post("/tokens", body), 400)["message"].startswith("The body is not JSON")


@pytest.mark.parametrize("body", ["", "null", "[]", '{"\\ud800": 1}'])
def test_a_body_that_is_no_token_is_invalid(api, body):
    assert error_of(api.post("/tokens", body), 422)["fields"][0]["field"].startswith("body")


@pytest.mark.parametrize(
    ("depth", "status"), [(limits.NESTING, 422), (limits.NESTING + 1, 400), (10**5, 400)]
)
def test_nesting_has_a_limit(api, depth, status):
    error = error_of(api.post("/tokens", "[" * depth + "]" * depth), status)
    assert ("nested" in error["message"]) == (status == 400)


def test_a_body_has_a_limit(api):
    body = '{"tokens": []}'.ljust(limits.BODY_BYTES)
    assert api.post("/tokens/bulk", body).json() == {"results": []}
    assert "2,000,000" in error_of(api.post("/tokens/bulk", f"{body} "), 413)["message"]


def test_a_body_in_chunks_is_not_taken_for_an_empty_one(api):
    error_of(api.client.generic("POST", "/api/v1/tokens", headers={"Transfer-Encoding": "chunked"}), 411)


def test_a_users_keys_share_one_rate_which_is_theirs_alone(api, staff, operator, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 2)
    assert [caller.get("/tokens").status_code for caller in (api, Caller(staff))] == [200, 200]
    refused = api.get("/tokens")
    error_of(refused, 429)
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert Caller(operator).get("/tokens").status_code == 200


@pytest.mark.parametrize(("fault", "status"), [(KeyError("secret"), 500), (AutoReconnect("secret"), 503)])
def test_our_own_failure_is_logged_and_not_shown(api, monkeypatch, caplog, fault, status):
    def fail(*_):
        raise fault

    monkeypatch.setattr(token_list, "list_tokens", fail)
    assert "secret" not in error_of(api.get("/tokens"), status)["message"]
    assert "secret" in caplog.text
