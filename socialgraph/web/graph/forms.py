"""A view, read from the address."""

import re
from typing import Any

from bson import ObjectId
from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from generators.contract.graph import MAX_CHAIN_LENGTH
from generators.platforms import PLATFORMS
from socialgraph.graph.view import MAX_CLICKED, MAX_HOPS, MAX_OVERLAP, MAX_PAGES, View
from socialgraph.models.objects import MODEL_OF
from socialgraph.web import IdConverter

_ID = IdConverter.regex


def _ids() -> forms.RegexField:
    return forms.RegexField(rf"^{_ID}(\.{_ID})*\Z", required=False, max_length=25 * MAX_CLICKED)


class ViewForm(forms.Form):
    token = forms.RegexField(rf"^{_ID}\Z", required=False)
    object = forms.RegexField(rf"^({'|'.join(MODEL_OF)}):{_ID}\Z", required=False)
    hops = forms.IntegerField(min_value=1, max_value=MAX_HOPS, required=False)
    chain = forms.IntegerField(min_value=1, max_value=MAX_CHAIN_LENGTH, required=False)
    overlap = forms.IntegerField(min_value=1, max_value=MAX_OVERLAP, required=False)
    platform = forms.ChoiceField(choices=[(name, name) for name in PLATFORMS], required=False)
    listed = forms.BooleanField(required=False)
    raw = forms.BooleanField(required=False)
    # Ids joined by dots. In `open` an id is repeated for each further page.
    open = _ids()
    closed = _ids()


def view_of(query: QueryDict) -> View | None:
    """None when the address names nothing to start from."""
    form = ViewForm(query)
    if not form.is_valid():
        raise BadRequest(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    given: dict[str, Any] = {name: value for name, value in form.cleaned_data.items() if value}
    token, stored = given.pop("token", None), given.pop("object", None)
    if not token and not stored:
        return None
    kind, start = ("token", token) if token else stored.split(":")
    opened, closed = (
        list(map(ObjectId, re.findall(_ID, given.pop(name, "")))) for name in ("open", "closed")
    )
    # An object's first hop already reaches other tokens.
    given.setdefault("hops", 2 if token else 1)
    pages = {id: min(opened.count(id), MAX_PAGES) for id in opened}
    return View(kind, ObjectId(start), opened=pages, closed=frozenset(closed), **given)
