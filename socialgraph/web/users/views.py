import logging
from typing import Any, cast

from bson import ObjectId
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from socialgraph.web.access import Role, assigned_roles, requires
from socialgraph.web.download import download, download_format
from socialgraph.web.users.forms import PasswordForm, SignInForm, UserForm

COLUMNS = ("id", "username", "role", "is_active", "date_joined", "last_login")

log = logging.getLogger(__name__)
form_methods = require_http_methods(["GET", "HEAD", "POST"])


class SignIn(LoginView):
    template_name = "users/sign_in.html"
    authentication_form = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs, single_sign_on=bool(settings.OIDC_ISSUER))

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if minutes := cast(SignInForm, form).minutes_to_wait:
            response.status_code = 429
            response["Retry-After"] = minutes * 60
        return response


@form_methods
@requires(Role.OPERATOR)
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    if not cast(User, request.user).has_usable_password():
        messages.info(request, "You sign in with single sign-on, so you have no password here.")
        return redirect("/")
    form = PasswordForm(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other sessions are signed out.")
        return redirect("/")
    return render(request, "users/form.html", {"form": form, "title": "Change your password", "back": "/"})


@require_safe
@requires(Role.ADMIN)
def user_list(request: HttpRequest) -> HttpResponseBase:
    people = assigned_roles(User.objects.order_by("-is_active", "username"))
    if wanted := download_format(request):
        return download(wanted, "users", COLUMNS, (vars(person) | {"role": role} for person, role in people))
    return render(request, "users/list.html", {"people": people})


@form_methods
@requires(Role.ADMIN)
@sensitive_post_parameters()
def user_add(request: HttpRequest) -> HttpResponse:
    return _edit(request, User(), "Add a user")


@form_methods
@requires(Role.ADMIN)
@sensitive_post_parameters()
def user_edit(request: HttpRequest, pk: ObjectId) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    return _edit(request, person, f"Change {person.username}")


def _edit(request: HttpRequest, person: User, title: str) -> HttpResponse:
    form = UserForm(request.POST or None, instance=person)
    if not (form.is_valid() and form.apply()):
        return render(
            request, "users/form.html", {"form": form, "title": title, "back": reverse("user_list")}
        )
    log.info("%s changed %s of the user %s", request.user, form.changed_data, person)
    messages.success(request, f"Saved {person.username}.")
    if person == request.user:
        update_session_auth_hash(request, person)
        if not person.is_superuser:
            return redirect("/")
    return redirect("user_list")
