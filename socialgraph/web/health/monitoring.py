"""For machines, which do not sign in."""

import os
from http import HTTPStatus

import pymongo
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST
from pymongo.errors import PyMongoError

from socialgraph import health
from socialgraph.health.metrics import exposition
from socialgraph.mongo import database

PING_SECONDS = 1
REPORT_SECONDS = 5


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with pymongo.timeout(PING_SECONDS):
            database().command("ping")
    except (PyMongoError, DatabaseError):
        return _plain(HTTPStatus.SERVICE_UNAVAILABLE)
    return _plain(HTTPStatus.OK)


@login_not_required
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not (key := os.environ.get("SOCIALGRAPH_METRICS_KEY", "").strip()):
        return _plain(HTTPStatus.NOT_FOUND)
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(given, key):
        return _plain(HTTPStatus.UNAUTHORIZED, {"WWW-Authenticate": "Bearer"})
    try:
        with pymongo.timeout(REPORT_SECONDS):
            return HttpResponse(exposition(health.report()), content_type=CONTENT_TYPE_LATEST)
    except (PyMongoError, DatabaseError):
        return _plain(HTTPStatus.SERVICE_UNAVAILABLE)


def _plain(status: HTTPStatus, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(f"{status.phrase.lower()}\n", "text/plain", status, headers=headers)
