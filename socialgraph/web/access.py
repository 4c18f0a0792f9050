"""Who may do what. Each role can do all that the ones below it can."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import wraps
from typing import Any, TypeVar, cast

from bson import ObjectId
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, Group, User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from socialgraph.mongo import rows
from socialgraph.web.htmx import sign_in_redirect

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
Visitor = AbstractBaseUser | AnonymousUser

# A fixed id makes the membership test one indexed read with no join.
REVIEWERS: Any = ObjectId(b"reviewers...")


class Role(StrEnum):
    OPERATOR = "operator"
    REVIEWER = "reviewer"
    STAFF = "staff"
    ADMIN = "admin"


RANK = {role: rank for rank, role in enumerate(Role)}


def role_of(user: Visitor) -> Role | None:
    """None for a visitor who is not signed in, and for a deactivated user."""
    return assigned_role(user) if isinstance(user, User) and user.is_active else None


def assigned_role(user: User) -> Role:
    if user.is_superuser:
        return Role.ADMIN
    if user.is_staff:
        return Role.STAFF
    if "_reviews" not in user.__dict__:
        membership = {"user_id": user.pk, "group_id": REVIEWERS}
        user.__dict__["_reviews"] = rows(User.groups.through).find_one(membership) is not None
    return Role.REVIEWER if user.__dict__["_reviews"] else Role.OPERATOR


def assigned_roles(users: Iterable[User]) -> list[tuple[User, Role]]:
    """Each user with their role, in one read however many they are."""
    reviewers = set(User.groups.through.objects.filter(group_id=REVIEWERS).values_list("user_id", flat=True))
    listed = list(users)
    for user in listed:
        user.__dict__["_reviews"] = user.pk in reviewers
    return [(user, assigned_role(user)) for user in listed]


def has_role(user: Visitor, role: Role | str) -> bool:
    if Role(role) is Role.OPERATOR:
        return user.is_active
    held = role_of(user)
    return held is not None and RANK[held] >= RANK[Role(role)]


def set_role(user: User, role: Role | str) -> None:
    """Saves the user with this role."""
    role = Role(role)
    user.is_superuser = role is Role.ADMIN
    user.is_staff = RANK[role] >= RANK[Role.STAFF]
    user.save()
    if role is Role.REVIEWER:
        user.groups.add(Group.objects.get_or_create(pk=REVIEWERS, defaults={"name": "reviewers"})[0])
    else:
        user.groups.remove(REVIEWERS)
    user.__dict__.pop("_reviews", None)


def requires(role: Role | str) -> Callable[[View], View]:
    """Refuses lower roles with 403. The view's `required_role` says which role it asks for."""
    needed = Role(role)

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not has_role(request.user, needed):
                raise PermissionDenied(f"This needs the {needed} role.")
            return view(request, *args, **kwargs)

        guarded.__dict__["required_role"] = needed
        return cast(View, guarded)

    return decorate


class Can:
    """`can.review`, `can.staff` and `can.admin` in templates."""

    def __init__(self, user: Visitor) -> None:
        self._user = user

    @property
    def review(self) -> bool:
        return has_role(self._user, Role.REVIEWER)

    @property
    def staff(self) -> bool:
        return has_role(self._user, Role.STAFF)

    @property
    def admin(self) -> bool:
        return has_role(self._user, Role.ADMIN)


class SignInRequired(LoginRequiredMiddleware):
    """Every view needs sign-in unless it is marked with Django's `login_not_required`."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        return sign_in_redirect(request)
