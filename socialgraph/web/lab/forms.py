"""A scenario, read from the address."""

from string import ascii_uppercase
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from socialgraph.lab.what_if import LONGEST, Scenario

ACCOUNTS = tuple(ascii_uppercase)
VENUES = tuple("VWXYZ")


def _letters(choices: tuple[str, ...]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=[(each, each) for each in ("", *choices)], required=False)


class ScenarioForm(forms.Form):
    length = forms.IntegerField(min_value=1, max_value=LONGEST, required=False)
    # Repeated, once for each post.
    author = _letters(ACCOUNTS)
    venue = _letters(VENUES)
    deleted = forms.BooleanField(required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        for venue in VENUES:
            choices = [(each, each) for each in ACCOUNTS]
            self.fields[f"founder_{venue}"] = forms.ChoiceField(choices=choices, required=False)


def scenario_of(query: QueryDict) -> Scenario:
    """A post that the address says nothing of has an author of its own and no venue."""
    form = ScenarioForm(query)
    if not form.is_valid():
        raise BadRequest(form.errors.as_text())
    given: dict[str, Any] = form.cleaned_data
    length = given["length"] or 3
    authors = [*given["author"], *ACCOUNTS[len(given["author"]) :]][:length]
    venues = [*given["venue"], *[""] * length][:length]
    founders = {venue: given[f"founder_{venue}"] for venue in VENUES if venue in venues}
    return Scenario(authors, venues, founders, given["deleted"])
