import pytest
from django.contrib.auth.models import User

from socialgraph.api import keys, limits
from socialgraph.web.access import set_role
from tests.support.api import error_of


def test_a_key_is_shown_once_and_stored_nowhere(client_as, operator, db):
    client = client_as(operator)
    made = client.post("/api-keys/", {"name": "Bot"})
    key = made.context["new_key"]
    assert (keys.owner_of(key), "no-store" in made["Cache-Control"]) == (operator, True)
    assert key in made.text and key not in client.get("/api-keys/").text
    assert key[3:-4] not in repr([list(db[name].find()) for name in db.list_collection_names()])


def test_sending_the_form_again_makes_no_second_key(client_as, operator):
    _, again = (client_as(operator).post("/api-keys/", {"name": "Bot"}) for _ in range(2))
    assert "You have a key of that name already." in again.text
    assert len(keys.keys_of(operator.pk)) == 1


def test_a_user_has_only_so_many_keys(operator):
    for number in range(limits.KEYS):
        keys.make(operator.pk, str(number))
    with pytest.raises(keys.NoKeyMade, match="at most"):
        keys.make(operator.pk, "One more")


def test_a_revoked_key_stops_at_once(api, staff, client_as):
    api.read("/tokens")
    client_as(staff).post(f"/api-keys/{keys.keys_of(staff.pk)[0]['_id']}/revoke/")
    error_of(api.get("/tokens"), 401)


def test_nobody_revokes_anothers_key(api, staff, operator, client_as):
    response = client_as(operator).post(f"/api-keys/{keys.keys_of(staff.pk)[0]['_id']}/revoke/")
    assert (response.status_code, api.get("/tokens").status_code) == (404, 200)


def test_a_deactivated_users_key_stays_dead_when_they_return(api, staff):
    for staff.is_active in (False, True):
        staff.save()
        error_of(api.get("/tokens"), 401)


def test_a_user_deactivated_in_the_database_is_refused_too(api, staff):
    User.objects.filter(pk=staff.pk).update(is_active=False)
    error_of(api.get("/tokens"), 401)


def test_a_key_follows_its_users_role(api, staff):
    set_role(staff, "operator")
    error_of(api.post("/tokens/bulk", {"tokens": []}), 403)


def test_use_is_noted(api, staff):
    api.read("/tokens")
    assert keys.keys_of(staff.pk)[0]["last_used_at"]


def test_a_key_reads_the_openapi_document(api):
    assert "/api/v1/tokens" in api.read("/openapi.json")["paths"]
