"""Fragment or page: decided here and nowhere else."""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails


def wants_fragment(request: HttpRequest) -> bool:
    """HTMX asks for a whole page when it follows a boosted link or restores history."""
    htmx = HtmxDetails(request)
    return bool(htmx) and not htmx.boosted and not htmx.history_restore_request


def render_page(
    request: HttpRequest, page: str, fragment: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    """Renders the `fragment` template for HTMX, and otherwise the `page` that includes it."""
    response = render(request, fragment if wants_fragment(request) else page, context, status=status)
    patch_vary_headers(response, ["HX-Request", "HX-Boosted", "HX-History-Restore-Request"])
    return response


def state_of(*shown: object) -> str:
    return str(crc32(repr(shown).encode()))


def already_shows(request: HttpRequest, state: str) -> bool:
    """A poll names the state it shows, so that an unchanged page is left alone."""
    return wants_fragment(request) and request.headers.get("X-Shown") == state


def sign_in_redirect(request: HttpRequest) -> HttpResponse:
    """HTMX would swap the sign-in page into a table, so it is told to leave the page instead."""
    htmx = HtmxDetails(request)
    if not htmx:
        return redirect_to_login(request.get_full_path())
    return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
