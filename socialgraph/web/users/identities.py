"""Which user a person is whom the OpenID provider vouches for."""

import logging
import secrets
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError
from pymongo.errors import DuplicateKeyError

from socialgraph.models.oidc_identity import OidcIdentity
from socialgraph.mongo import rows

log = logging.getLogger(__name__)


class Refused(Exception):
    """The message is for the person who tried to sign in."""


def user_for(issuer: str, subject: str, claims: Mapping[str, Any]) -> User:
    identity = {"subject": subject, "issuer": issuer}
    if known := rows(OidcIdentity).find_one(identity):
        return _active(User.objects.get(pk=known["user_id"]))
    email = claims.get("email")
    # Lowering a look-alike, such as the Kelvin sign, could give someone else's address.
    if claims.get("email_verified") is not True or not isinstance(email, str) or not email.isascii():
        raise Refused("Your provider did not confirm your e-mail address.")
    user = _active(_invited(email.lower()) or _new_operator(email.lower()))
    try:
        rows(OidcIdentity).insert_one(identity | {"user_id": user.pk})
    except DuplicateKeyError:
        raise Refused("Another person has signed in with this address before. Ask an admin.") from None
    log.info("The user %s is now the subject %s at %s", user, subject, issuer)
    return user


def forget(user: User) -> None:
    rows(OidcIdentity).delete_one({"user_id": user.pk})


def _invited(email: str) -> User | None:
    return User.objects.filter(email=email).first() if email else None


def _new_operator(email: str) -> User:
    name, _, domain = email.rpartition("@")
    if not name or domain not in settings.OIDC_DOMAINS:
        raise Refused("You have no account here yet. Ask an admin to add you with your e-mail address.")
    try:
        return User.objects.create_user(email[:140], email)
    except IntegrityError:  # A username says nothing about who holds the address.
        return User.objects.create_user(f"{email[:140]}-{secrets.token_hex(2)}", email)


def _active(user: User) -> User:
    if not user.is_active:
        raise Refused("Your account is deactivated.")
    return user
