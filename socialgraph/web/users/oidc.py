"""Sign-in through OpenID Connect: mozilla-django-oidc, with the provider's endpoints read from its issuer."""

import logging
from threading import Lock
from typing import Any, cast

import httpx
from cachetools import TTLCache, cached
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET
from mozilla_django_oidc import auth, views
from mozilla_django_oidc.utils import import_from_settings

from socialgraph.web.sessions import active_user
from socialgraph.web.users import identities

log = logging.getLogger(__name__)
ENDPOINTS = {
    "OIDC_OP_AUTHORIZATION_ENDPOINT": "authorization_endpoint",
    "OIDC_OP_TOKEN_ENDPOINT": "token_endpoint",
    "OIDC_OP_USER_ENDPOINT": "userinfo_endpoint",
    "OIDC_OP_JWKS_ENDPOINT": "jwks_uri",
}
FAILED = "Single sign-on did not work. Try again; if it keeps failing, the log says why."


@cached(TTLCache(1, ttl=3600), lock=Lock())
def discovered(issuer: str) -> dict[str, Any]:
    url = f"{issuer.rstrip('/')}/.well-known/openid-configuration"
    document = dict(httpx.get(url, timeout=settings.OIDC_TIMEOUT).raise_for_status().json())
    if document["issuer"].rstrip("/") != issuer.rstrip("/"):
        raise ValueError(f"SOCIALGRAPH_OIDC_ISSUER should be {document['issuer']}")
    return document


def _setting(name: str, *default: object) -> Any:
    if name in ENDPOINTS:
        return discovered(settings.OIDC_ISSUER)[ENDPOINTS[name]]
    return import_from_settings(name, *default)


class Backend(auth.OIDCAuthenticationBackend):  # type: ignore[misc]
    get_settings = staticmethod(_setting)

    def __init__(self) -> None:
        """Django makes one for each request, and only a sign-in should need the provider."""

    def authenticate(self, request: HttpRequest, *, nonce: str, code_verifier: str) -> User | None:
        """With these arguments required, the password form can never reach this backend."""
        super().__init__()
        return cast(User | None, super().authenticate(request, nonce=nonce, code_verifier=code_verifier))

    def get_or_create_user(self, access_token: str, id_token: str, payload: dict[str, Any]) -> User:
        # The library has checked the signature, the nonce and the expiry, but none of these.
        issuer, subject, audience = payload["iss"], payload["sub"], payload["aud"]
        if issuer != discovered(settings.OIDC_ISSUER)["issuer"]:
            raise ValueError("The ID token is from another issuer")
        if audience not in (self.OIDC_RP_CLIENT_ID, [self.OIDC_RP_CLIENT_ID]):
            raise ValueError("The ID token is for another client")
        claims = self.get_userinfo(access_token, id_token, payload)
        if not isinstance(subject, str) or not subject or claims["sub"] != subject:
            raise ValueError("The ID token and the user info are about different people")
        return identities.user_for(issuer, subject, claims)

    def get_user(self, user_id: object) -> User | None:
        return active_user(user_id)


class _Start(views.OIDCAuthenticationRequestView):  # type: ignore[misc]
    get_settings = staticmethod(_setting)


class _Return(views.OIDCAuthenticationCallbackView):  # type: ignore[misc]
    def get(self, request: HttpRequest) -> HttpResponse:
        # The library would sign the visitor out, which any site could then do with a link.
        if error := request.GET.get("error"):
            raise SuspiciousOperation(f"The provider answered {error[:100]!r}")
        return cast(HttpResponse, super().get(request))

    def login_failure(self) -> HttpResponse:
        raise SuspiciousOperation("No sign-in was started in this browser")


@login_not_required
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    return _step(_Start, request)


@login_not_required
@require_GET
def finish(request: HttpRequest) -> HttpResponse:
    return _step(_Return, request)


def _step(view: Any, request: HttpRequest) -> HttpResponse:
    if not settings.OIDC_ISSUER:
        raise Http404
    try:
        return cast(HttpResponse, view.as_view()(request))
    except identities.Refused as refusal:
        messages.error(request, str(refusal))
    except Exception as error:  # The provider's faults surface through three libraries and as bad JSON.
        log.warning("Single sign-on failed: %r", error)
        messages.error(request, FAILED)
    wanted = request.session.get("oidc_login_next")
    return redirect_to_login(wanted) if wanted else redirect("sign_in")
