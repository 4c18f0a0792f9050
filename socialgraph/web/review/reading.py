"""What the review pages read from a request, and the addresses that carry it on."""

from dataclasses import asdict
from urllib.parse import urlencode

from bson import ObjectId
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from generators.platforms import PLATFORMS
from socialgraph.models.candidate import MISSING_KEY, SAME_TITLE
from socialgraph.review import wording
from socialgraph.review.queue import ANY_STATE, Filters
from socialgraph.templatetags.display import platform_label

MAX_SEARCH = 500


def choices() -> dict[str, dict[str, str]]:
    return {
        "state": wording.STATE | {ANY_STATE: "Any state"},
        "kind": {"": "Both kinds", SAME_TITLE: "Same title", MISSING_KEY: "Missing key"},
        "platform": {"": "Any platform"} | {name: platform_label(name) for name in PLATFORMS},
        "evidence": {
            "": "Any evidence",
            **wording.EVIDENCE,
            "none": "No evidence",
            "boilerplate": "Boilerplate",
        },
    }


def search_text(request: HttpRequest) -> str:
    text = request.GET.get("q", "").strip()
    if len(text) > MAX_SEARCH:
        raise BadRequest(f"A search can have at most {MAX_SEARCH} characters.")
    return text


def filters_of(request: HttpRequest) -> Filters:
    allowed = choices()
    given = {name: value for name in allowed if (value := request.GET.get(name))}
    if wrong := [name for name, value in given.items() if value not in allowed[name]]:
        raise BadRequest(f"There is no such {wrong[0]}.")
    return Filters(**given, q=search_text(request))


def carried(filters: Filters) -> str:
    """The query string that keeps these filters."""
    usual = asdict(Filters())
    changed = urlencode({name: value for name, value in asdict(filters).items() if value != usual[name]})
    return f"?{changed}" if changed else ""


def item_url(candidate_id: ObjectId, filters: Filters) -> str:
    return reverse("review_item", args=[candidate_id]) + carried(filters)


def queue_url(filters: Filters) -> str:
    return reverse("review_queue") + carried(filters)


def id_of(text: str) -> ObjectId:
    if not ObjectId.is_valid(text):
        raise BadRequest("That is not an id.")
    return ObjectId(text)


def ticked(form: QueryDict) -> list[ObjectId] | None:
    """None for every member, those not shown included."""
    return None if form.get("everyone") else list(map(id_of, form.getlist("member")))
