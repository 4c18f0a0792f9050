from bson import ObjectId
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from socialgraph.alerts import destinations
from socialgraph.alerts.sending import BadDestination, NotSent
from socialgraph.web.access import Role, requires
from socialgraph.web.forms import Styled


class DestinationForm(Styled, forms.Form):
    name = forms.CharField(
        max_length=60, help_text="What it is called here, such as “Investigations channel”."
    )
    address = forms.CharField(
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="It holds a secret, so it is never shown again.",
    )


@sensitive_post_parameters("address")
@require_http_methods(["GET", "HEAD", "POST"])
@requires(Role.ADMIN)
def destination_list(request: HttpRequest) -> HttpResponse:
    form = DestinationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            destinations.add(**form.cleaned_data, added_by=request.user.get_username())
        except BadDestination as error:
            form.add_error("address", str(error))
        else:
            messages.success(request, "Added. New alerts go there from now on; send a test to be sure.")
            return redirect("destinations")
    context = {"form": form, "destinations": destinations.described(), "most": destinations.MAX_COUNTED}
    return render(request, "alerts/destinations.html", context, status=400 if form.errors else 200)


@require_POST
@requires(Role.ADMIN)
def try_out(request: HttpRequest, destination_id: ObjectId) -> HttpResponse:
    try:
        destinations.try_out(destination_id)
    except NotSent as error:
        messages.error(request, f"The test was not sent. {error}")
    else:
        messages.success(request, "The test was sent.")
    return redirect("destinations")


@require_POST
@requires(Role.ADMIN)
def remove(request: HttpRequest, destination_id: ObjectId) -> HttpResponse:
    destinations.remove(destination_id)
    messages.success(request, "Removed. Its alerts stay in the inbox.")
    return redirect("destinations")
