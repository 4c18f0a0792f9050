"""The menus, built from the `NAV` list in each area's `urls` module."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any, Literal

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from socialgraph.web.access import Can, Role, has_role, role_of
from socialgraph.web.areas import url_modules

LARGEST_BADGE = 99


@dataclass(frozen=True)
class NavItem:
    label: str
    url_name: str
    role: Role | str = Role.OPERATOR
    order: int = 50
    # Runs on every page, so it must be cheap. It takes the request, or nothing.
    count: Callable[..., int | None] | None = None
    menu: Literal["main", "account"] = "main"


@dataclass
class Link:
    label: str
    url: str
    badge: str
    current: bool = False


def shell(request: HttpRequest) -> dict[str, Any]:
    """What base.html needs. A fragment that uses none of it pays for none of it."""
    user = getattr(request, "user", AnonymousUser())
    return {
        "demo": settings.DEMO,
        "can": Can(user),
        "user_role": lambda: role_of(user),
        "main_menu": SimpleLazyObject(lambda: _links(request, "main")),
        "account_menu": SimpleLazyObject(lambda: _links(request, "account")),
    }


@cache
def _items() -> list[tuple[NavItem, str]]:
    found = [item for module in url_modules() for item in getattr(module, "NAV", ())]
    return [(item, reverse(item.url_name)) for item in sorted(found, key=lambda item: item.order)]


def _links(request: HttpRequest, menu: str) -> list[Link]:
    links = [
        Link(item.label, url, _badge(item, request))
        for item, url in _items()
        if item.menu == menu and has_role(request.user, item.role)
    ]
    here = request.path
    if above := [
        link for link in links if here == link.url or (link.url != "/" and here.startswith(link.url))
    ]:
        max(above, key=lambda link: len(link.url)).current = True
    return links


def _badge(item: NavItem, request: HttpRequest) -> str:
    if item.count is None:
        return ""
    count = item.count(request) if signature(item.count).parameters else item.count()
    if not count:
        return ""
    return str(count) if count <= LARGEST_BADGE else f"{LARGEST_BADGE}+"
