"""A selection of URLs, as the address bar and the forms hold it."""

from datetime import datetime
from typing import Any

from bson import ObjectId
from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from generators.contract.results import STATUSES
from generators.platforms import PLATFORMS
from socialgraph import wording
from socialgraph.collection.recollecting import TOKENS_AT_ONCE, Selection
from socialgraph.templatetags.display import platform_label

_SELECT, _INPUT = {"class": "form-select"}, {"class": "form-control"}


class TokenIds(forms.Field):
    widget = hidden_widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[ObjectId]:
        if len(value or ()) > TOKENS_AT_ONCE:
            raise forms.ValidationError(f"Select at most {TOKENS_AT_ONCE} tokens.")
        if not all(map(ObjectId.is_valid, value or ())):
            raise forms.ValidationError("That is not a token's id.")
        return [ObjectId(each) for each in value or ()]


class Moment(forms.DateTimeField):
    def __init__(self, label: str) -> None:
        super().__init__(
            label=label, required=False, widget=forms.TextInput(_INPUT | {"type": "datetime-local"})
        )

    def validate(self, value: datetime | None) -> None:
        if value and not 1970 <= value.year < 9999:
            raise forms.ValidationError("Enter a year from 1970 on.")


class SelectionForm(forms.Form):
    platform = forms.ChoiceField(
        required=False,
        choices=lambda: [("", "Any"), *((name, platform_label(name)) for name in PLATFORMS)],
        widget=forms.Select(_SELECT),
    )
    status = forms.ChoiceField(
        required=False,
        choices=[("", "Any"), *((name, wording.status(name)) for name in STATUSES)],
        widget=forms.Select(_SELECT),
    )
    cause = forms.CharField(
        required=False,
        max_length=300,
        widget=forms.TextInput(_INPUT | {"list": "causes", "placeholder": "Any"}),
    )
    since = Moment("Last tried from")
    until = Moment("Last tried before")
    shape = forms.CharField(required=False, max_length=400, widget=forms.HiddenInput)
    due = forms.BooleanField(required=False, widget=forms.HiddenInput)
    url = forms.CharField(required=False, max_length=10_000, widget=forms.HiddenInput)
    token = TokenIds(required=False)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until <= since:
            self.add_error("until", "The period must end after it starts.")

    def selection(self) -> Selection:
        given = self.cleaned_data
        names = ("platform", "cause", "since", "until", "shape", "url")
        narrowing: dict[str, Any] = {name: given[name] or None for name in names}
        return Selection(
            token_ids=given["token"] or None,
            statuses=[given["status"]] if given["status"] else [],
            due=given["due"],
            **narrowing,
        )


def selection_in(data: QueryDict) -> Selection:
    form = SelectionForm(data)
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    return form.selection()
