import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from socialgraph.web.access import Role, assigned_role, set_role
from socialgraph.web.forms import Styled
from socialgraph.web.users import identities
from socialgraph.web.users.throttle import Attempt

ROLES = [
    (Role.OPERATOR.value, "Operator: reads everything"),
    (Role.REVIEWER.value, "Reviewer: also decides candidates"),
    (Role.STAFF.value, "Staff: also imports and recollects"),
    (Role.ADMIN.value, "Admin: also manages users"),
]
PASSWORD_HINT = "At least 8 characters. Not a common password, only digits, or close to the username."
EMAIL_HINT = "The first person whose provider confirms this address becomes this user, and needs no password."
LAST_ADMIN = "This is the last active admin. Make someone else an admin first."


class SignInForm(Styled, auth_forms.AuthenticationForm):
    request: HttpRequest
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "The username or password is wrong.",
    }
    minutes_to_wait = 0

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        attempt = Attempt(self.request, self.cleaned_data["username"])
        self.minutes_to_wait = wait = attempt.minutes_to_wait()
        if wait:
            raise forms.ValidationError(f"Too many attempts. Try again in {wait} minute{pluralize(wait)}.")
        try:
            cleaned = super().clean()
        except forms.ValidationError:
            attempt.failed()
            raise
        attempt.succeeded()
        return cleaned


class PasswordForm(Styled, auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].help_text = ""


class UserForm(Styled, forms.ModelForm):  # type: ignore[type-arg]
    """Adds or changes a user. Users are deactivated, never deleted, because decisions name them."""

    role = forms.ChoiceField(choices=ROLES)
    new_password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"}), help_text=PASSWORD_HINT
    )
    field_order = ["username", "role", "email", "new_password", "is_active"]

    class Meta:
        model = User
        fields = ["username", "email", "is_active"]
        labels = {"email": "E-mail for single sign-on", "is_active": "Can sign in"}
        help_texts = {"username": "", "email": EMAIL_HINT, "is_active": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._was_admin = self.instance.is_superuser and self.instance.is_active
        if not settings.OIDC_ISSUER:
            del self.fields["email"]
        elif not self.is_bound or self.data.get("email"):
            self.fields["new_password"].required = False
        if self.instance.pk:
            self.initial["role"] = assigned_role(self.instance).value
            self.fields["username"].disabled = True
            self.fields["new_password"].required = False
            self.fields["new_password"].help_text = f"Leave it empty to keep the password. {PASSWORD_HINT}"

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # Not `iexact`: the MongoDB backend would read the name as a pattern.
        if not self.instance.pk and User.objects.filter(username__iregex=f"^{re.escape(name)}$").exists():
            raise forms.ValidationError("That username is taken.")
        return name

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and User.objects.filter(email=email).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("Another user has that address.")
        return email

    def clean_new_password(self) -> str:
        password: str = self.cleaned_data["new_password"]
        if password:
            validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def apply(self) -> bool:
        """Saves a valid form. False, with an error on the form, if no admin would be left."""
        user, role = self.instance, self.cleaned_data["role"]
        if self._was_admin and not (user.is_active and role == Role.ADMIN) and not _step_down(user):
            self.add_error(None, LAST_ADMIN)
            return False
        if password := self.cleaned_data["new_password"]:
            user.set_password(password)
        elif not user.pk:
            user.set_unusable_password()
        set_role(user, role)
        if "email" in self.fields and user.email != self.initial["email"].lower():
            identities.forget(user)
        return True


def _step_down(user: User) -> bool:
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    if not others.exists():
        return False
    # Look again after the write: the other admin may be stepping down at this moment.
    User.objects.filter(pk=user.pk).update(is_superuser=False)
    if others.exists():
        return True
    User.objects.filter(pk=user.pk).update(is_superuser=True)
    return False
