import logging

from bson import ObjectId
from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from socialgraph.api import keys
from socialgraph.web.access import Role, requires
from socialgraph.web.forms import Styled

log = logging.getLogger(__name__)


class KeyForm(Styled, forms.Form):
    name = forms.CharField(max_length=60, help_text="What will use it, such as “Launch bot”.")


@require_http_methods(["GET", "HEAD", "POST"])
@requires(Role.OPERATOR)
@never_cache
def key_list(request: HttpRequest) -> HttpResponse:
    """A new key is shown in the reply itself: a redirect would have to keep it somewhere."""
    form, key = KeyForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            key = keys.make(request.user.pk, form.cleaned_data["name"])
        except keys.NoKeyMade as error:
            form.add_error("name", str(error))
        else:
            log.info("%s made the API key %r", request.user, form.cleaned_data["name"])
            form = KeyForm()
    context = {"form": form, "new_key": key, "keys": keys.keys_of(request.user.pk)}
    return render(request, "api_keys/list.html", context)


@require_POST
@requires(Role.OPERATOR)
def revoke(request: HttpRequest, key_id: ObjectId) -> HttpResponse:
    if not (revoked := keys.revoke(request.user.pk, key_id)):
        raise Http404
    log.info("%s revoked the API key %r", request.user, revoked["name"])
    messages.success(request, f"Revoked “{revoked['name']}”. It no longer works.")
    return redirect("api_keys")
