from datetime import timedelta

from django.contrib.auth.models import User
from django.forms import model_to_dict

from socialgraph.mongo import now
from socialgraph.web.sessions import SessionStore, active_user


def test_a_session_ends_when_it_expires(db, client_as, operator):
    client = client_as(operator)
    assert client.get("/").status_code == 200
    db.django_session.update_many({}, {"$set": {"expire_date": now() - timedelta(seconds=1)}})
    assert client.get("/").status_code == 302


def test_a_session_key_that_we_never_gave_is_not_adopted(db):
    session = SessionStore("a" * 32)
    assert (session.load(), session.session_key) == ({}, None)


def test_a_deactivated_user_is_signed_out_at_once(client_as, operator):
    client = client_as(operator)
    User.objects.update(is_active=False)
    assert client.get("/").status_code == 302


def test_the_user_is_the_one_that_the_orm_reads(staff):
    assert model_to_dict(active_user(staff.pk)) == model_to_dict(User.objects.get())
