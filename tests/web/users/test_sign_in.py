import pytest

from tests.support.queries import no_collection_scan
from tests.support.users import PASSWORD


def sign_in(client, name="operator", password=PASSWORD, next="", **meta):
    return client.post("/sign-in/", {"username": name, "password": password, "next": next}, **meta)


def guess(client, times, **meta):
    for _ in range(times):
        assert sign_in(client, password="wrong", **meta).status_code == 200


def test_the_right_password_leads_to_the_page_asked_for(client, operator):
    assert sign_in(client, next="/password/").url == "/password/"


def test_sign_in_never_leads_to_another_site(client, operator):
    assert sign_in(client, next="https://example.com/").url == "/"


def test_a_deactivated_user_cannot_sign_in(client, operator):
    operator.is_active = False
    operator.save()
    assert "is wrong" in sign_in(client).text


def test_after_five_guesses_even_the_right_password_waits(client, operator):
    guess(client, 5)
    response = sign_in(client)
    assert (response.status_code, response["Retry-After"]) == (429, "300")
    assert "Try again in 5 minutes" in response.text


def test_the_count_is_in_the_database_for_other_processes(client, db):
    guess(client, 3)
    assert {row["count"] for row in db.rate_counters.find()} == {3}


def test_guesses_from_elsewhere_do_not_lock_a_user_out(client, operator):
    guess(client, 5, REMOTE_ADDR="192.0.2.1")
    assert sign_in(client).status_code == 302


def test_signing_in_clears_the_count(client, operator):
    guess(client, 4)
    sign_in(client)
    guess(client, 4)
    assert sign_in(client).status_code == 302


def test_one_address_cannot_try_names_without_end(client, db):
    statuses = [sign_in(client, f"name{number}").status_code for number in range(51)]
    assert statuses == [200] * 50 + [429]


@pytest.mark.parametrize(("proxies", "status"), [(0, 429), (1, 302)])
def test_a_forwarded_address_is_believed_only_behind_a_proxy(client, operator, settings, proxies, status):
    settings.PROXIES = proxies
    guess(client, 5, HTTP_X_FORWARDED_FOR="192.0.2.1")
    assert sign_in(client, HTTP_X_FORWARDED_FOR="192.0.2.2").status_code == status


def test_knowing_who_is_asking_scans_no_collection(client_as, reviewer):
    client = client_as(reviewer)
    with no_collection_scan():
        assert client.get("/password/").status_code == 200


def test_changing_the_password_signs_out_only_the_other_sessions(client_as, operator):
    here, elsewhere = client_as(operator), client_as(operator)
    new = "another long password"
    here.post("/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert (here.get("/password/").status_code, elsewhere.get("/password/").status_code) == (200, 302)
