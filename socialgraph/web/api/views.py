"""What lies under /api/ beside the operations."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from ninja.errors import AuthenticationError

from socialgraph.api import errors, site
from socialgraph.api.admission import OPERATOR
from socialgraph.web.htmx import sign_in_redirect

View = Callable[..., HttpResponse]


def served(view: View) -> View:
    """The view admits its own callers, and each way it can fail has the API's shape."""

    @wraps(view)
    def shaped(request: HttpRequest, **values: Any) -> HttpResponse:
        try:
            response = view(request, **values)
        except Exception as error:
            return errors.answer(request, error)
        if isinstance(response, HttpResponseNotAllowed):
            return errors.failure(405, headers={"Allow": response["Allow"]})
        return response

    return login_not_required(csrf_exempt(never_cache(shaped)))


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html") if request.user.is_authenticated else sign_in_redirect(request)


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    if not (request.user.is_authenticated or OPERATOR(request)):
        raise AuthenticationError
    return JsonResponse(site.document())


def nowhere(request: HttpRequest) -> HttpResponse:
    return errors.failure(404, f"There is no such path. /{site.ROOT}docs lists them.")
